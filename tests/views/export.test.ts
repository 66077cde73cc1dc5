import { execFileSync } from "node:child_process";
import { strFromU8, unzipSync } from "fflate";
import type { Diagnostic } from "passlab/engine";
import { expect, test } from "vitest";
import { caveatsOf } from "../../web/views/export/caveats";
import { toCommand } from "../../web/views/export/command";
import { toCsv } from "../../web/views/export/csv";
import { toSnippet } from "../../web/views/export/snippet";
import { toZip } from "../../web/views/export/zip";

test("the command says once where the run departed from mlir-opt, and what else mlir-opt would not do", () => {
  const message = "departs from mlir-opt (a-name): mlir-opt does\nthis";
  const remark: Diagnostic = { severity: "remark", origin: "source", message, text: message, notes: [] };
  const missing = [{ name: "absent", range: { from: 0, to: 6 }, isUpstream: true }];
  const caveats = caveatsOf({ diagnostics: [], missing, notInMlir: ["mine"] }, [remark, remark]);
  expect(toCommand({ pipeline: "p", allowUnregistered: true, marker: "// cut", caveats }).split("\n")).toEqual([
    "# The pipeline stops before absent, which passlab lacks.",
    "# mlir-opt lacks mine, so it refuses this pipeline.",
    "# mlir-opt gives another output, since passlab departs from mlir-opt (a-name): mlir-opt does this.",
    "mlir-opt input.mlir --allow-unregistered-dialect --split-input-file='// cut' --pass-pipeline='p'",
  ]);
});

test("a shell reads the command's pipeline as one word of text", () => {
  const pipeline = "builtin.module(print-ir{label='$(echo a)' \"`echo b`; $HOME\"})";
  const words = toCommand({ pipeline, allowUnregistered: false, caveats: [] }).replace("mlir-opt", "printf '%s\\n'");
  expect(execFileSync("sh", ["-c", words], { encoding: "utf8" })).toBe(`input.mlir\n--pass-pipeline=${pipeline}\n`);
});

test("CSV quotes what it must, and a name never becomes a formula", () => {
  expect(toCsv([['a,"b"', "=1+1", "@f", -2, "x\ny"]])).toBe(`"a,""b""",'=1+1,'@f,-2,"x\ny"\r\n`);
});

test("a snippet keeps markup in the IR and the pipeline as text", () => {
  const snippet = toSnippet('"</pre><b>&"', 'print-ir{label="><i>"}', new URL("https://example.org/embed.js"));
  expect(snippet).toContain("<pre>&quot;&lt;/pre&gt;&lt;b&gt;&amp;&quot;</pre>");
  expect(snippet).toContain('pipeline="print-ir{label=&quot;&gt;&lt;i&gt;&quot;}"');
});

test("no path in a zip leaves its folder", async () => {
  const large = "x".repeat(300_000);
  const files = new Map([
    ["m/../../a.mlir", large],
    ["/b.mlir", ""],
    ["C:\\..\\c.mlir", "c"],
  ]);
  const unpacked = unzipSync(new Uint8Array(await (await toZip(files)).arrayBuffer()));
  expect(Object.entries(unpacked).map(([path, bytes]) => [path, strFromU8(bytes)])).toEqual([
    ["m/_/_/a.mlir", large],
    ["_/b.mlir", ""],
    ["C__.._c.mlir", "c"],
  ]);
});
