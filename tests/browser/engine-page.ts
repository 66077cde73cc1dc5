// A blank page of the built site that has the engine, for tests of the asynchronous API.

import type * as library from "passlab/engine";
import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, onTestFinished } from "vitest";
import { launchChrome, serve, type Site, type SiteOptions } from "./site.js";

declare global {
  /** These exist in the page, for the functions that `page.evaluate` runs there. */
  var passlab: typeof library;
  /** What a call rejects with, as `kind: message`. */
  function failureOf(call: Promise<unknown>): Promise<string>;
}

const PRELUDE = `
  import * as library from "./engine.js";
  globalThis.passlab = library;
  globalThis.failureOf = (call) => call.then(() => "no failure", (error) => (error.kind ?? error.name) + ": " + error.message);`;

/** Returns the function that opens the page, for one test. */
export function useEnginePage(options: SiteOptions = {}): () => Promise<Page> {
  let browser: Browser;
  let site: Site;
  const pages = { "blank.html": `<!doctype html><script type="module">${PRELUDE}</script>` };
  beforeAll(async () => void ([browser, site] = await Promise.all([launchChrome(), serve({ ...options, pages })])));
  afterAll(() => (site.close(), browser.close()));
  return async () => {
    const page = await browser.newPage();
    onTestFinished(() => page.close());
    await page.goto(`${site.url}blank.html`);
    return page;
  };
}
