// Finds the browsers that the tests drive.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fail, findProgram } from "./command.js";
import { fromApt, fromConda } from "./toolchain.js";

const MAC_CHROME = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";
const MAC_FIREFOX = "/Applications/Firefox.app/Contents/MacOS/firefox";
const NO_CHROME =
  "The tests need Chrome and its driver, so run `sudo apt-get install chromium chromium-driver` " +
  "(on macOS, `brew install --cask google-chrome chromedriver`).";

/** Keeps a test browser from calling home. */
export const CHROME_FLAGS = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-quic",
  "--disable-sync",
  "--no-first-run",
];

/** The same for Firefox, which also lets a test use the clipboard without a prompt. */
export const FIREFOX_PREFERENCES = {
  "dom.events.testing.asyncClipboard": true,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
};

/** @param {() => string | undefined} find */
function findOrInstallChrome(find) {
  return find() ?? (fromApt(["chromium", "chromium-driver"]) ? find() : undefined) ?? fail(NO_CHROME);
}

export function chrome() {
  return findOrInstallChrome(
    () =>
      process.env.CHROME ??
      findProgram("chromium", "chromium-browser", "google-chrome", "chrome") ??
      [MAC_CHROME].find(existsSync),
  );
}

export function chromedriver() {
  return findOrInstallChrome(() => process.env.CHROMEDRIVER ?? findProgram("chromedriver"));
}

export function firefox() {
  const find = () => process.env.FIREFOX ?? findProgram("firefox", "firefox-esr") ?? [MAC_FIREFOX].find(existsSync);
  return (
    find() ??
    (fromApt(["firefox-esr"]) ? find() : undefined) ??
    fail("The tests need Firefox, so run `sudo apt-get install firefox-esr` (on macOS, `brew install --cask firefox`).")
  );
}

/** Firefox's driver. It finds the browser by itself, on the PATH or in the system's usual place. */
export function geckodriver() {
  const own = process.env.GECKODRIVER ?? findProgram("geckodriver");
  if (own) return own;
  const folder =
    fromConda("firefox", ["firefox", "geckodriver"]) ??
    fail("The tests need Firefox and its driver, so install Firefox and run `cargo install geckodriver`.");
  process.env.PATH = [join(folder, "FirefoxApp"), process.env.PATH].join(delimiter);
  return join(folder, "geckodriver");
}
