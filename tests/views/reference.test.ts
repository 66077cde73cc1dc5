// Whatever runs in the page exports to a command that mlir-opt accepts, and for which it gives the same output.
//
// `EXPORT_CASES=1000 FUZZ_SEED=7` tries more pipelines.

import fc from "fast-check";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PassManager, registry } from "passlab";
import type { OptionInfo } from "passlab/engine";
import { afterAll, describe, expect, test } from "vitest";
import { findProgram } from "../../scripts/command.js";
import { runSomeChunks } from "../../web/lib/engine/chunk-runner";
import { caveatsOf } from "../../web/views/export/caveats";
import { toCommand } from "../../web/views/export/command";
import { readPipeline, readSource } from "./reader";

const reference = findProgram("mlir-opt-22");
const example = (name: string) =>
  readFileSync(new URL(`../../web/page/examples/${name}.mlir`, import.meta.url), "utf8");
const PROGRAMS = ["tour", "tiling", "inlining", "nesting", "branches", "hoisting", "unrolling"].map(example);
/** Lowering it takes a departure. */
const DEPARTING = `func.func @f(%n: index) -> index {
  %0 = affine.apply affine_map<()[n] -> (n ceildiv 6)>()[%n]
  return %0 : index
}`;

const ANYWHERE = [
  ...["cse", "cse {}", "sccp", "licm", "loop_invariant_code_motion", "lower-affine", "convert-scf-to-cf"],
  ...["canonicalize{max_iterations=+3}", "canonicalize{ top-down=False\n region-simplify='disabled' }"],
  ...["canonicalize{top_down max-num-rewrites=0x10}", "canonicalize{disable-patterns=A, disable_patterns={B,C}}"],
  "composite-fixed-point-pass{pipeline={licm, canonicalize{top_down=0},}}",
];
const ON_MODULES = [
  ...["symbol_dce", "symbol-privatize{exclude=main}", "inline", "inline{default_pipeline=licm, max-iterations=010}"],
  ...["inline{default-pipeline=''}", "inline{op-pipelines='func.func(!cse, sccp,)'}", "no-such-pass"],
];
const ON_FUNCTIONS = [
  ...["affine-loop-tile{tile-size=8}", "affine_loop_tile{tile_sizes=2 tile-sizes={4, 8}}"],
  ...["affine-loop-unroll{unroll_factor=2}", "affine-loop-unroll{unroll-factor=-1 unroll-full-threshold=4}"],
];

function sequences(item: fc.Arbitrary<string>): fc.Arbitrary<string> {
  const marked = fc.tuple(fc.constantFrom("", "", "", "", "!"), item).map((parts) => parts.join(""));
  return fc
    .tuple(fc.array(marked, { maxLength: 4 }), fc.constantFrom(",", ", ", " ,\n\t"), fc.boolean())
    .map(([items, comma, trails]) => items.join(comma) + (trails && items.length > 0 ? comma : ""));
}
const under = (anchors: string[], items: fc.Arbitrary<string>) =>
  fc.tuple(fc.constantFrom(...anchors), sequences(items)).map(([anchor, inside]) => `${anchor}(${inside})`);
const forModule = fc.oneof(
  fc.constantFrom(...ANYWHERE, ...ON_MODULES),
  under(["func.func"], fc.constantFrom(...ANYWHERE, ...ON_FUNCTIONS)),
  under(["any", "builtin.module"], fc.constantFrom(...ANYWHERE)),
);
const pipelines = fc.oneof(
  under(["builtin.module", "any"], forModule),
  sequences(fc.oneof(forModule, fc.constantFrom(...ON_FUNCTIONS))),
);
const sources = fc
  .array(fc.constantFrom(...PROGRAMS, DEPARTING, "func.func @broken("), { minLength: 1, maxLength: 3 })
  .map((chunks) => chunks.join("\n// -----\n"));

describe.runIf(reference)("mlir-opt", () => {
  const folder = mkdtempSync(join(tmpdir(), "passlab-"));
  if (reference) symlinkSync(reference, join(folder, "mlir-opt"));
  afterAll(() => rmSync(folder, { recursive: true }));

  function runCommand(command: string, source: string) {
    writeFileSync(join(folder, "input.mlir"), source);
    return spawnSync("sh", ["-c", `PATH=.:$PATH\n${command}`], { cwd: folder, encoding: "utf8" });
  }

  function compare(typed: string, source: string): void {
    const reading = readPipeline(typed);
    const pipeline = reading.canonical ?? expect.fail(`${typed} does not run: ${reading.diagnostics[0]?.message}`);
    const { marker, chunks } = readSource(source);
    const ranges = marker ? chunks.map(({ range }) => range) : [{ from: 0, to: source.length }];
    const manager = PassManager.parse(pipeline).enableDepartureRemarks();
    const results = ranges.flatMap((range) => runSomeChunks(manager, { source, pipeline }, [range]));
    const diagnostics = results.flatMap((result) => result.diagnostics);
    const command = toCommand({ pipeline, marker, allowUnregistered: false, caveats: caveatsOf(reading, diagnostics) });

    const { stdout, stderr, status } = runCommand(command, source);
    expect(stderr).not.toMatch(/PassPipeline Parser|failed to add|Unknown command line/);
    if (command.includes("departs from mlir-opt")) return;
    const outputs = stdout.split("// -----\n").map((output) => output.trim());
    expect(outputs, command).toEqual(results.map(({ output = "" }) => output.trim()));
    expect(status === 0).toBe(results.every(({ outcome }) => outcome !== "failed"));
  }

  test("gives the page's output for the exported command, however the pipeline was spelt", () => {
    const examples = ["affine-loop-tile{tile-size=8}", "canonicalize{max_iterations=3}", "cse,"]
      .concat("func.func(!cse), symbol-dce", "lower-affine")
      .map((typed): [string, string] => [typed, [...PROGRAMS, DEPARTING].join("\n// -----\n")]);
    const numRuns = Number(process.env.EXPORT_CASES ?? 60);
    fc.assert(fc.property(pipelines, sources, compare), {
      examples,
      numRuns,
      seed: Number(process.env.FUZZ_SEED ?? 1),
    });
  });

  test("accepts every option of every pass as it is exported", () => {
    const samples = ({ type, choices, list, default: given }: OptionInfo): string[] => {
      const pipeline = list ? "func.func(licm,)" : "licm,";
      const byType = { integer: ["0x2"], float: ["5e-1"], bool: ["True", "0"], string: ["'a b'"], enum: choices };
      return [...(type === "pipeline" ? [pipeline] : byType[type]), ...(given ? [given] : [])];
    };
    const typed = registry().passes.flatMap(({ argument, options }) => [
      argument,
      ...options.flatMap((option) =>
        samples(option).map((value) => `${argument}{${option.name.replaceAll("-", "_")}=${value}}`),
      ),
    ]);
    const exported = typed.map(readPipeline).filter(({ canonical, notInMlir }) => canonical && notInMlir.length === 0);
    expect(exported.length).toBeGreaterThan(typed.length * 0.8);
    // mlir-opt stops at the first pass that it refuses, which must be the one put last to keep the others from running.
    const pipeline = `builtin.module(${exported.map(({ canonical }) => canonical).join()},cse{last=1})`;
    const { stderr } = runCommand(toCommand({ pipeline, allowUnregistered: false, caveats: [] }), "");
    expect(stderr.slice(0, 500)).toContain("failed to add `cse` with options `last=1`");
  });
});
