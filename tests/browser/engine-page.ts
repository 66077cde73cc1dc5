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

/** Functions with something for folding, CSE and hoisting to do. */
export function manyFunctions(count: number, loops: number): string {
  const loop = (seed: number, n: number) => `
  %k${n} = arith.constant ${seed + n} : i64
  %r${n + 1} = scf.for %i = %zero to %size step %one iter_args(%total = %r${n}) -> i64 {
    %square = arith.muli %k${n}, %k${n} : i64
    %a = arith.xori %x, %square : i64
    %b = arith.xori %x, %square : i64
    %sum = arith.addi %a, %b : i64
    %unused = arith.subi %sum, %total : i64
    %next = arith.muli %total, %sum : i64
    %same = arith.ori %next, %next : i64
    scf.yield %same : i64
  }`;
  const func = (index: number) => `func.func @f${index}(%r0: i64, %x: i64, %size: index) -> i64 {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index${Array.from({ length: loops }, (_, n) => loop(index, n)).join("")}
  return %r${loops} : i64
}\n`;
  return Array.from({ length: count }, (_, index) => func(index)).join("");
}

export const OPTIMIZE = "builtin.module(func.func(canonicalize,cse,loop-invariant-code-motion,canonicalize))";
