// `npm run fuzz -- TARGET [libFuzzer's flags]`: runs a target of fuzz/, seeded from tests/mlir.

import { createHash } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fail, root, run } from "./command.js";
import { mlirTests } from "./samples.js";
import { useCargoFuzz } from "./toolchain.js";

/**
 * The parts of a test, each under the test's `// RUN:` line.
 * @param {string} flags
 * @param {string} ir
 */
const parts = (flags, ir) => ir.split("// -----\n").map((part) => `${flags}\n${part}`);

/** @param {string} flags */
const pipelines = (flags) => [...flags.matchAll(/pass-pipeline=(["']?)(.*\))\1/g)].map((match) => match[2] ?? "");

/**
 * The first lines of a test, each with a directive that matches it.
 * @param {string} _flags
 * @param {string} ir
 */
function checkedStart(_flags, ir) {
  const lines = ir.split("\n").slice(0, 6);
  const checks = lines.map((line) => `// CHECK: ${line.replace(/%\w+/, "[[X:%.*]]").replace(/\b\d+\b/, "[[#N:]]")}`);
  return [["// FileCheck", ...checks, ...lines].join("\n")];
}

/** @type {Record<string, { dictionary: string, seeds: (flags: string, ir: string) => string[] }>} */
const TARGETS = {
  eval: { dictionary: "ir", seeds: parts },
  filecheck: { dictionary: "filecheck", seeds: checkedStart },
  foreign: { dictionary: "ir", seeds: parts },
  ir: { dictionary: "ir", seeds: parts },
  passes: { dictionary: "ir", seeds: parts },
  pipeline: { dictionary: "pipeline", seeds: pipelines },
};

const [name = "", ...flags] = process.argv.slice(2);
const target = TARGETS[name] ?? fail(`Name a fuzz target: ${Object.keys(TARGETS).join(", ")}.`);

const corpus = join(root, "fuzz", "corpus", name);
mkdirSync(corpus, { recursive: true });
for (const { text } of mlirTests()) {
  const [first = "", ...rest] = text.split("\n");
  for (const seed of target.seeds(first, rest.join("\n"))) {
    writeFileSync(join(corpus, createHash("sha1").update(seed).digest("hex")), seed);
  }
}

useCargoFuzz();
// Safe Rust needs no sanitizer. Interned values are never freed, so a long run takes much memory.
const defaults = [`-dict=fuzz/${target.dictionary}.dict`, "-max_len=4096", "-timeout=10", "-rss_limit_mb=8192"];
// The mutators know the syntax, so tracing comparisons would only slow the run.
const build = ["--sanitizer=none", "--no-trace-compares"];
run(["cargo", "fuzz", "run", ...build, name, "--", ...defaults, "-max_total_time=1800", ...flags]);
