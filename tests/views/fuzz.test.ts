// Fuzzes the readers of what users bring: logs, links and pasted commands.
//
// By default each target runs a few hundred cases of one seed. `FUZZ_MINUTES=30 FUZZ_SEED=7` runs each for that long.

import fc from "fast-check";
import { readFileSync } from "node:fs";
import { deflateSync, inflateSync } from "node:zlib";
import { expect, test } from "vitest";
import { ABSENT } from "../../web/views/diff/alignment";
import { readLog } from "../../web/views/log/read";
import { decodeLink, EMPTY_WORKSPACE, encodeLink } from "../../web/views/link";
import { printPipeline } from "../../web/views/pipeline/edits";
import { LogTimeline } from "../../web/views/log/timeline";
import { readPipeline, readSource } from "./reader";

const minutes = Number(process.env.FUZZ_MINUTES ?? 0);
const seed = Number(process.env.FUZZ_SEED ?? 1);

function fuzz<T>(name: string, input: fc.Arbitrary<T>, check: (input: T) => Promise<void>): void {
  test(name, { timeout: (minutes + 2) * 60_000 }, async () => {
    const length = minutes > 0 ? { numRuns: Infinity, interruptAfterTimeLimit: minutes * 60_000 } : { numRuns: 300 };
    const result = await fc.check(fc.asyncProperty(input, check), { seed, ...length });
    if (result.failed) throw new Error(fc.defaultReportMessage(result), { cause: result.errorInstance });
    if (minutes > 0) console.log(`${name}: ${result.numRuns} cases`);
  });
}

/** `sample` with stretches replaced by nothing, by one of `words`, by another stretch, or by any text. */
function mutants(sample: string, words: string[]): fc.Arbitrary<string> {
  const place = fc.noBias(fc.nat(sample.length));
  const stretch = fc.tuple(place, fc.nat(400)).map(([from, length]) => sample.slice(from, from + length));
  const insert = fc.oneof(fc.constant(""), fc.constantFrom(...words), stretch, fc.string({ unit: "binary" }));
  return fc
    .array(fc.tuple(place, fc.nat(40), insert), { minLength: 1, maxLength: 12 })
    .map((edits) => edits.reduce((text, [at, cut, put]) => text.slice(0, at) + put + text.slice(at + cut), sample));
}

const fixture = (name: string) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url), "utf8").trim();
const upTo = (count: number) => Array.from({ length: count }, (_, index) => index);

const LOG_WORDS = [
  ...["\n", "\n}\n", " {\n", "\n  ", '"', "\\", "@", '@"', "%0 = ", "^bb0:", "\nmodule {\n", "\n  module @twice {\n"],
  ...["\n#a = [#a, #map]\n", "\n#loc = loc(#loc)\n", ' sym_name = "twice"', " Failed", "$&", "\r", "\u2028"],
  "\n// -----// IR Dump Before CSE (cse) //----- //\n",
  "\n// -----// IR Dump After A: b{c=1} ('func.func' operation: @twice) //----- //\n",
  "\n*** IR Dump After Lower Failed ***\n",
];

fuzz(
  "every step of a log has a diff with each line once",
  mutants(fixture("print-after-all.log"), LOG_WORDS),
  async (log) => {
    const timeline = new LogTimeline(await readLog(log));
    for (const { key } of timeline.steps(undefined)) {
      const alignment = await timeline.diff(key);
      for (const side of ["before", "after"] as const) {
        const lines = alignment.rows.map((row) => row[side]).filter((line) => line !== ABSENT);
        expect(lines.join()).toBe(upTo(alignment[side].count).join());
      }
    }
  },
);

const LINK = fixture("link-v1.txt");
const JSON_WORDS = ['"', "\\", "\\ud800", "{", "[", "null", "1e999", ',"__proto__":{"script":1}', ',"script":[]'];
const links = fc.oneof(
  mutants(LINK, [".", "=", "%", "-", "_", " ", "v2."]),
  mutants(String(inflateSync(Buffer.from(LINK.slice(3), "base64url"))), JSON_WORDS).map(
    (json) => `v1.${deflateSync(json).toString("base64url")}`,
  ),
);
const typesOf = (record: object) => Object.entries(record).map(([name, value]) => `${name}: ${typeof value}`);

fuzz("a link opens as a workspace that makes the same link, or is refused with a reason", links, async (link) => {
  const workspace = await decodeLink(link).catch((error: Error) => error.message);
  if (typeof workspace === "string") {
    expect(workspace).toMatch(/^it (is damaged|was made by a newer version)/);
    return;
  }
  expect(typesOf(workspace)).toEqual(typesOf(EMPTY_WORKSPACE));
  expect(await decodeLink(await encodeLink(workspace))).toEqual(workspace);
});

const COMMAND = `// RUN: mlir-opt %s --cse -p 'func.func(!a, b{c={1,2} d="e"})' \\\n// RUN: | mlir-opt --unroll="factor=2"`;
const COMMAND_WORDS = [
  ..."(){}\"'\\,!|= \n",
  "--",
  "// RUN:",
  "\n// DEFINE: %{a}=",
  'mlir_reproducer: { pipeline: "a(b{c=\\22',
];

fuzz("a pasted command gives a pipeline that keeps its shape", mutants(COMMAND, COMMAND_WORDS), async (text) => {
  const { items = [], canonical = "builtin.module()" } = readPipeline(readSource(text).commands[0]?.pipeline ?? text);
  expect(readPipeline(canonical).canonical).toBe(canonical);
  const names = (entries: typeof items): unknown => entries.map(({ name, children }) => [name, names(children ?? [])]);
  expect(names(readPipeline(printPipeline(items)).items ?? [])).toEqual(names(items));
});
