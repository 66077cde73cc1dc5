// Which files of the built site a first visit fetches before it shows a result.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { chromium } from "playwright-core";
import { chrome, CHROME_FLAGS } from "./browsers.js";

/** @type {Record<string, string>} */
const TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** The page asks for this as soon as it has a listing, which marks that moment among the requests. */
const MARK = "first-result";

/** @param {string} mark */
function markFirstResult(mark) {
  new MutationObserver((_, observer) => {
    if (!document.querySelector(".listing")) return;
    observer.disconnect();
    void fetch(mark);
  }).observe(document, { subtree: true, childList: true });
}

/**
 * The host sends no isolation headers, which is the case that costs most: the page needs its service worker too.
 * @param {string} folder
 * @returns {Promise<Map<string, Buffer>>}
 */
export async function firstVisit(folder) {
  const files = new Map();
  let hasResult = false;
  const server = createServer(async ({ url = "/" }, response) => {
    const name = new URL(url, "http://localhost").pathname.slice(1) || "index.html";
    hasResult ||= name === MARK;
    const counts = !hasResult;
    const body = await readFile(join(folder, name)).catch(() => undefined);
    if (body && counts) files.set(name, body);
    response.writeHead(body ? 200 : 404, { "Content-Type": TYPES[extname(name)] ?? "text/plain" }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const browser = await chromium.launch({ executablePath: chrome(), args: CHROME_FLAGS });
  try {
    const page = await browser.newPage();
    await page.addInitScript(markFirstResult, MARK);
    const marked = page.waitForResponse((response) => response.url().endsWith(MARK), { timeout: 120_000 });
    await Promise.all([marked, page.goto(`http://127.0.0.1:${port}/`, { waitUntil: "commit" })]);
    return files;
  } finally {
    await browser.close();
    server.close().closeAllConnections();
  }
}
