// The built-in facts about stablehlo, against what `iree-opt` does with each op. Where that is on the PATH, it is asked.

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { init, Module, PassManager } from "passlab";
import { beforeAll, expect, test } from "vitest";

const read = (path: string) => readFileSync(new URL(path, import.meta.url), "utf8");
const TYPES: Record<string, string> = {
  F: "tensor<4x4xf32>",
  I: "tensor<4x4xi32>",
  V: "tensor<4xf32>",
  C: "tensor<4x4xcomplex<f32>>",
  S: "tensor<2xi32>",
  Q: "tensor<4x4x!quant.uniform<i8:f32, 1.0>>",
};
const ARGUMENTS = `%f: F, %g: F, %i: I, %j: I, %v: V, %c: C, %q: Q, %shape: S, %s: tensor<f32>, %n: tensor<i32>,
  %p: tensor<4x4xi1>, %t: tuple<F>, %k: index`;
const PIPELINE = "builtin.module(func.func(loop-invariant-code-motion,cse))";

const uses = [...read("../fixtures/stablehlo-ops.txt").matchAll(/^([ehc-]{3}) (\d )?("?)(\w+)(.*)$/gm)].map(
  ([, recorded, results = "1", quote, name = "", rest]) => ({
    recorded,
    name,
    results: results.trim(),
    op: `${quote}stablehlo.${name}${rest}`,
  }),
);

/** One for each letter. */
function functionsFor({ name, results, op }: (typeof uses)[number]): string {
  const type = /(?:-> \(?|: (?:tensor<4x4xi1>, )?)(tuple<F, F>|[^\s,()]+)(?:, V, V\))?$/.exec(op)?.[1];
  const used = (value: string, text: string) => `${value}:${results} = ${text}\n"a.use"(${value}#0) : (${type}) -> ()`;
  const swapped = op.replace(/(%[fi]), (%[gj]) :/, "$2, $1 :");
  const bodies = {
    e: `%0:${results} = ${op}`,
    h: `scf.for %at = %k to %k step %k {\n${used("%0", op)}\n}`,
    c: swapped === op ? "" : `${used("%0", op)}\n${used("%1", swapped)}`,
  };
  const functions = Object.entries(bodies).map(
    ([kind, body]) => `func.func @${kind}_${name}(${ARGUMENTS}) {\n${body}\nreturn\n}\n`,
  );
  return functions.join("").replace(/\b[FIVCSQ]\b/g, (letter) => TYPES[letter] ?? "");
}

const source = uses.map(functionsFor).join("");

function behaviourIn(output: string): Record<string, string> {
  const bodyOf = (symbol: string) => output.split("func.func @").find((text) => text.startsWith(`${symbol}(`)) ?? "";
  const count = (text: string) => text.match(/ = "?stablehlo\./g)?.length ?? 0;
  const letters = (name: string) =>
    (count(bodyOf(`e_${name}`)) === 0 ? "e" : "-") +
    (count(bodyOf(`h_${name}`).split("scf.for")[0] ?? "") > 0 ? "h" : "-") +
    (count(bodyOf(`c_${name}`)) === 1 ? "c" : "-");
  return Object.fromEntries(uses.map(({ name }) => [name, letters(name)]));
}

const recorded = Object.fromEntries(uses.map(({ name, recorded }) => [name, recorded]));

beforeAll(() => init());

test("each op that has facts has a use here", () => {
  const named = read("../../crate/syntax/src/parse/foreign/stablehlo.txt").match(/(?<=stablehlo\.)\w+/g);
  expect(named?.filter((name) => !(name in recorded))).toEqual(["return"]);
});

test("passlab treats each op as recorded", () => {
  const module = Module.parse(source, { allowUnregisteredDialects: true });
  PassManager.parse(PIPELINE).run(module);
  expect(behaviourIn(module.print())).toEqual(recorded);
});

test.skipIf(spawnSync("iree-opt", ["--version"]).error)("iree-opt erases and hoists the same ops", () => {
  const flags = ["--allow-unregistered-dialect", `--pass-pipeline=${PIPELINE}`];
  const { stdout, stderr } = spawnSync("iree-opt", flags, { input: source, encoding: "utf8" });
  expect(stderr).toBe("");
  const unswapped = uses.map(({ name, recorded }) => [name, recorded?.replace("c", "-")]);
  expect(behaviourIn(stdout)).toEqual(Object.fromEntries(unswapped));
});
