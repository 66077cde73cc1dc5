// `node bench/page.js [first small painting repainting editing wide long million log]`: measures dist/ in Chrome.

import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { brotliCompressSync } from "node:zlib";
import { chromium } from "playwright-core";
import { chrome, CHROME_FLAGS } from "../scripts/browsers.js";
import { root } from "../scripts/command.js";
import { alternate, chosen, flags, inputFile, inputText, median, print, printRatio, scratch } from "./figures.js";
import { OPTIMIZE } from "./inputs.js";
import { measure, REFERENCE } from "./process.js";

/** @typedef {import("playwright-core").Page} Page */

const BYTES_PER_MS = 20e6 / 8 / 1000;
const ROUND_TRIP_MS = 20;
const PICKING_MS = 2500;
const PACKET_BYTES = 16_384;
const ISOLATION = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };
/** @type {Record<string, string>} */
const TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** @param {number} time */
const ms = (time) => `${Math.round(time)} ms`;

/** The playground's files, compressed. */
function siteFiles() {
  const dist = join(root, "dist");
  const names = readdirSync(dist, { recursive: true, encoding: "utf8" }).filter(
    (name) => !name.startsWith("manual") && statSync(join(dist, name)).isFile(),
  );
  return new Map(names.map((name) => [`/${name}`, brotliCompressSync(readFileSync(join(dist, name)))]));
}

/**
 * A static host behind a 20 Mbit/s line that all requests share. Chrome's own throttling would miss the workers.
 * @param {Record<string, string>} headers
 */
async function host(headers) {
  let [sent, lineFreeAt] = [0, 0];
  const server = createServer(async ({ url }, response) => {
    const path = url === "/" ? "/index.html" : String(url);
    const body = files.get(path);
    await sleep(ROUND_TRIP_MS);
    if (!body) return response.writeHead(404).end();
    const caching = { "Cache-Control": "max-age=600", "Content-Encoding": "br", "Content-Type": TYPES[extname(path)] };
    response.writeHead(200, { ...headers, ...caching });
    // A timer that fires late must not slow the line, so only a new request finds it idle.
    lineFreeAt = Math.max(lineFreeAt, performance.now());
    for (let at = 0; at < body.length && !response.destroyed; at += PACKET_BYTES) {
      const packet = body.subarray(at, at + PACKET_BYTES);
      lineFreeAt += packet.length / BYTES_PER_MS;
      if (lineFreeAt > performance.now()) await sleep(lineFreeAt - performance.now());
      sent += packet.length;
      response.write(packet);
    }
    return response.end();
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { url: `http://127.0.0.1:${port}/`, sent: () => sent };
}

/** Runs in the page. For each run, it notes when it began and when its result had been painted, and the last keystroke. */
function watchRuns() {
  /** @type {{ start: number, painted: number }[]} */
  const runs = [];
  Object.assign(window, { runs });
  const now = () => performance.timeOrigin + performance.now();
  for (const type of ["keydown", "beforeinput"]) {
    const note = (/** @type {Event} */ event) => {
      // A key that writes also causes a `beforeinput`, a little later.
      const time = performance.timeOrigin + event.timeStamp;
      if (time - (Reflect.get(window, "typedAt") ?? 0) > 500) Object.assign(window, { typedAt: time });
    };
    addEventListener(type, note, true);
  }
  let start = 0;
  new MutationObserver(() => {
    if (document.querySelector(".busy")) start ||= now();
    else if (start && document.querySelector("[aria-busy=false] > .listing")) {
      const began = start;
      start = 0;
      // A task that a frame's callback posts runs once the frame is painted.
      requestAnimationFrame(() => setTimeout(() => runs.push({ start: began, painted: now() })));
    }
  }).observe(document, { subtree: true, childList: true, attributeFilter: ["aria-busy"] });
}

/**
 * Does what starts a run, and waits for that run's result.
 * @param {Page} page
 * @param {() => Promise<unknown>} act
 * @returns {Promise<{ start: number, painted: number }>}
 */
async function runAfter(page, act) {
  await page.evaluate("runs.length = 0");
  await act();
  return (await page.waitForFunction(() => Reflect.get(window, "runs")[0], undefined, { polling: 50 })).jsonValue();
}

/** A page of a fresh profile, with nothing cached. */
async function newPage() {
  const page = await browser.newPage({ viewport: { width: 1400, height: 860 } });
  page.setDefaultTimeout(600_000);
  await page.addInitScript(watchRuns);
  await page.goto("about:blank");
  return page;
}

/**
 * A playground that has shown its first result, and the action that opens an input in it.
 * @param {"small" | "wide" | "long" | "million"} name
 */
function playgroundFor(name) {
  return playgroundOpening(testFile(name));
}

/**
 * @param {"small" | "wide" | "long" | "million"} name
 * @param {string} [mark] stands at both ends, so that the text is no edit of one with another mark
 */
function testFile(name, mark = "") {
  const source = name === "million" ? inputText("wide", 10) : inputText(name);
  const file = join(scratch, `${name}.mlir`);
  writeFileSync(file, `${mark}// RUN: mlir-opt --pass-pipeline='${OPTIMIZE}'\n${source}${mark}`);
  return file;
}

async function newPlayground() {
  const page = await newPage();
  const { url } = await host(ISOLATION);
  await runAfter(page, () => page.goto(url));
  return page;
}

/** @param {string} file */
async function playgroundOpening(file) {
  const page = await newPlayground();
  return { page, open: await opener(page, file) };
}

/**
 * Gives the action that drops a file with no drag ahead of it, so that the page has no notice.
 * @param {Page} page
 * @param {string} file
 */
async function dropper(page, file) {
  const dataTransfer = await page.evaluateHandle(
    (text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "input.mlir"));
      return transfer;
    },
    readFileSync(file, "utf8"),
  );
  return () => runAfter(page, () => page.locator(".playground").dispatchEvent("drop", { dataTransfer }));
}

/**
 * Brings up the choice of a file, and gives the action that chooses this one.
 * @param {Page} page
 * @param {string} file
 */
async function opener(page, file) {
  await page.getByRole("button", { name: "Open", exact: true }).click();
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.getByText("Open a file…").click()]);
  return () => runAfter(page, () => chooser.setFiles(file));
}

/**
 * Types at the end of the first line, which is a comment.
 * @param {Page} page
 * @param {string} text
 */
async function type(page, text) {
  await page.locator(".input .cm-line").first().click();
  await page.keyboard.press("End");
  await page.keyboard.type(text, { delay: 100 });
}

/** @param {Page} page */
const settled = (page) => page.waitForFunction(() => !document.querySelector(".busy, [aria-busy=true]"));

/**
 * The longest task on the page's thread during `act`. Time on the clock also counts waiting for a core.
 * @param {Page} page
 * @param {() => Promise<unknown>} act
 */
async function longestTask(page, act) {
  await browser.startTracing(page, { categories: ["disabled-by-default-devtools.timeline", "__metadata"] });
  await act();
  // The draft is saved after a pause.
  await sleep(1000);
  await settled(page);
  /** @type {{ name: string, tid: number, args: { name?: string }, dur?: number, tdur?: number }[]} */
  const events = JSON.parse(String(await browser.stopTracing())).traceEvents;
  const threads = events.filter(({ args }) => args.name === "CrRendererMain").map(({ tid }) => tid);
  const tasks = events.filter(({ name, tid }) => name === "RunTask" && threads.includes(tid));
  /** @param {"dur" | "tdur"} field */
  const most = (field) => ms(tasks.reduce((most, task) => Math.max(most, task[field] ?? 0), 0) / 1000);
  return `${most("dur")} (${most("tdur")} on a core)`;
}

/** @param {"wide" | "long" | "million"} name */
async function workOn(name) {
  const { page, open } = await playgroundFor(name);
  /** @param {string} text */
  const click = (text) => page.locator(`button:text-is("${text}")`).click();
  const activities = {
    async opening() {
      const { start, painted } = await open();
      print(`${name}: from the run's start to the painted result`, ms(painted - start));
    },
    typing: () => runAfter(page, () => type(page, " # a comment")),
    async stepping() {
      for (let step = 0; step < 6; step++) {
        await page.locator(".step-tree").press("ArrowUp");
        await settled(page);
      }
    },
    async "scrolling side by side"() {
      await page.locator(".step-tree").press("End");
      await click("Side by side");
      await settled(page);
      await page.locator(".listing").hover();
      for (let turn = 0; turn < 10; turn++) await page.mouse.wheel(0, 50_000);
    },
    async "reading the reports"() {
      await click("By function");
      await click("Workers");
    },
  };
  for (const [activity, act] of Object.entries(activities)) {
    print(`${name}: longest task while ${activity}`, await longestTask(page, act));
  }
  await page.close();
}

/** @type {Record<string, () => Promise<void>>} */
const FIGURES = {
  async first() {
    for (const [label, headers] of Object.entries({ "isolation headers": ISOLATION, "no headers": {} })) {
      const [times, sizes] = /** @type {[number[], number[]]} */ ([[], []]);
      for (let round = 0; round < Number(flags.rounds); round++) {
        const [page, { url, sent }] = [await newPage(), await host(headers)];
        let start = 0;
        const { painted } = await runAfter(page, () => {
          start = Date.now();
          return page.goto(url, { waitUntil: "commit" });
        });
        times.push(painted - start);
        sizes.push(sent());
        await page.close();
      }
      print(`first result at 20 Mbit/s, ${label}`, `${ms(median(times))}, ${median(sizes)} bytes of brotli`);
    }
  },

  async small() {
    const { page, open } = await playgroundFor("small");
    await open();
    const times = [];
    for (let round = 0; round < Number(flags.rounds); round++) {
      const { start, painted } = await runAfter(page, () => type(page, " "));
      times.push(painted - start);
    }
    print("small: from the run's start to the painted result", ms(median(times)));
    await page.close();
  },

  /**
   * Each round opens the file in a new page, so WebAssembly is as cold as a visitor finds it. `atOnce` stands for a paste
   * or a link, which leaves the page no time to warm up.
   */
  async painting() {
    for (const name of /** @type {const} */ (["wide", "long"])) {
      const file = inputFile(name);
      /**
       * @param {typeof opener} prepare
       * @param {number} pause how long the user takes to pick the file
       */
      const openAfter = async (prepare, pause) => {
        const page = await newPlayground();
        const open = await prepare(page, testFile(name));
        await sleep(pause);
        const { start, painted } = await open();
        await page.close();
        return { time: painted - start };
      };
      const of = await alternate({
        theirs: () => measure(REFERENCE, `--pass-pipeline=${OPTIMIZE}`, file),
        atOnce: () => openAfter(dropper, 0),
        picked: () => openAfter(opener, PICKING_MS),
      });
      const theirs = of("theirs", "time");
      printRatio(`${name}: mlir-opt's time over the page's, painted`, theirs, of("atOnce", "time"), "ms");
      printRatio(`${name}: the same, after ${ms(PICKING_MS)} in the file dialog`, theirs, of("picked", "time"), "ms");
    }
  },

  /** All rounds open their file in one page, which reuses nothing of the last run but has compiled its hot code. */
  async repainting() {
    for (const name of /** @type {const} */ (["wide", "long"])) {
      const { page, open } = await playgroundFor(name);
      await open();
      let round = 0;
      const of = await alternate({
        async theirs() {
          // The page saves its draft after a pause.
          await sleep(1500);
          return measure(REFERENCE, `--pass-pipeline=${OPTIMIZE}`, inputFile(name));
        },
        async ours() {
          const { start, painted } = await (await opener(page, testFile(name, `// ${round++}\n`)))();
          return { time: painted - start };
        },
      });
      printRatio(`${name}: the same, for later large files`, of("theirs", "time"), of("ours", "time"), "ms");
      await page.close();
    }
  },

  /** The time runs from the keystroke. */
  async editing() {
    const { page, open } = await playgroundFor("wide");
    await open();
    /** @param {() => Promise<unknown>} edit */
    const timed = async (edit) => {
      await settled(page);
      await sleep(1500);
      const { painted } = await runAfter(page, edit);
      return { time: painted - Number(await page.evaluate("typedAt")) };
    };

    await page
      .locator(".input .cm-line", { hasText: /^func\.func/ })
      .first()
      .click();
    await page.keyboard.press("End");
    await timed(() => page.keyboard.insertText("\n  %new = arith.constant 7 : index"));
    for (let left = " : index".length; left > 0; left--) await page.keyboard.press("ArrowLeft");
    // A digit moves all later text, and a line break all later locations too.
    for (const key of ["1", "Enter"]) {
      const of = await alternate({ ours: () => timed(() => page.keyboard.press(key)) });
      print(`wide: the key ${key} in one function, to the painted result`, ms(of("ours", "time")));
    }

    await page.getByRole("textbox", { name: "Pipeline", exact: true }).click();
    let hasLast = false;
    const withLast = () => page.keyboard.insertText(OPTIMIZE.replace(/\)$/, hasLast ? ",symbol-dce)" : ")"));
    const ofPipeline = await alternate({
      async ours() {
        await page.keyboard.press("ControlOrMeta+a");
        hasLast = !hasLast;
        return timed(withLast);
      },
    });
    print("wide: an edit of the last pass, to the painted result", ms(ofPipeline("ours", "time")));
    await page.close();
  },

  wide: () => workOn("wide"),
  long: () => workOn("long"),
  million: () => workOn("million"),

  async log() {
    const file = join(flags.inputs ?? scratch, "dumps.log");
    if (!existsSync(file)) return;
    const { page, open } = await playgroundOpening(file);
    const activities = {
      async opening() {
        const start = Date.now();
        const { painted } = await open();
        print(`log: ${Math.round(statSync(file).size / 1e6)} MB, to the painted result`, ms(painted - start));
        // Its draft is compressed, and may not fit.
        await page.waitForFunction(() => location.hash.length > 1 || document.querySelector("main > .banner"));
      },
      async searching() {
        await page.locator("[aria-label='Search the steps']").click();
        await page.locator(".step-search input").fill("llvm.");
        await page.locator(".step-search .link").first().waitFor();
      },
      async "stepping and asking for an op's passes"() {
        for (const key of ["Home", "End", "ArrowUp", "ArrowUp"]) {
          await page.locator(".step-tree").press(key);
          await settled(page);
          await page.locator(".listing .line").nth(1).click();
          await page.locator(".why").waitFor();
          await settled(page);
        }
      },
    };
    for (const [activity, act] of Object.entries(activities)) {
      print(`log: longest task while ${activity}`, await longestTask(page, act));
    }
    await page.close();
  },
};

const files = siteFiles();
const browser = await chromium.launch({ executablePath: chrome(), args: CHROME_FLAGS });
for (const [name, measure] of Object.entries(FIGURES)) {
  if (chosen.length === 0 || chosen.includes(name)) await measure();
}
await browser.close();
