// Serves a folder as a static host would, and opens a browser on it.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { firefox as gecko } from "playwright-bidi";
import { type Browser, chromium } from "playwright-core";
import { chrome, CHROME_FLAGS, firefox, FIREFOX_PREFERENCES } from "../../scripts/browsers.js";
import { root } from "../../scripts/command.js";

/** Everything is served below this path, since the site must not depend on being at the root. */
const BASE = "/some/sub/path/";

const CONTENT_TYPES: Record<string, string> = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

export const ISOLATION_HEADERS = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
};

export interface Site {
  /** Ends in a slash. */
  url: string;
  close(): void;
}

export interface SiteOptions {
  /** The default is dist/. */
  folder?: string;
  /** The default is `ISOLATION_HEADERS`. */
  headers?: Record<string, string>;
  /** Texts to serve beside the folder's files, by path. */
  pages?: Record<string, string>;
}

export async function serve({
  folder = join(root, "dist"),
  headers = ISOLATION_HEADERS,
  pages = {},
}: SiteOptions = {}) {
  const server = createServer(async (request, response) => {
    const path = new URL(request.url ?? "/", "http://localhost").pathname.replace(/\/$/, "/index.html");
    const name = path.slice(BASE.length);
    const body = path.startsWith(BASE) && (pages[name] ?? (await readFile(join(folder, name)).catch(() => false)));
    const type = CONTENT_TYPES[extname(path)] ?? "application/octet-stream";
    response.writeHead(body ? 200 : 404, { ...headers, "Content-Type": type }).end(body || undefined);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  const site: Site = { url: `http://127.0.0.1:${port}${BASE}`, close: () => server.close().closeAllConnections() };
  return site;
}

export function launchChrome(): Promise<Browser> {
  return chromium.launch({ executablePath: chrome(), args: CHROME_FLAGS });
}

/** The suite `firefox` runs the page's tests again with this set. */
export const IN_FIREFOX = process.env.PASSLAB_BROWSER === "firefox";

/**
 * The channel makes Playwright speak WebDriver BiDi, and so drive a stock Firefox in place of its own patched one.
 * `playwright-bidi` is an earlier Playwright, since later ones send a command that Firefox ESR does not know.
 */
export async function launchFirefox(downloadsPath: string): Promise<Browser> {
  const options = { channel: "moz-firefox", executablePath: firefox(), firefoxUserPrefs: FIREFOX_PREFERENCES };
  return (await gecko.launch({ ...options, downloadsPath })) as unknown as Browser;
}
