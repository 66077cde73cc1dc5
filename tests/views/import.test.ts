import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { inlineAliases } from "../../web/views/log/aliases";
import { readLog } from "../../web/views/log/read";

describe("a log", () => {
  const log = readFileSync(new URL("../fixtures/print-after-all.log", import.meta.url), "utf8");

  test("has a step per dump, compared with the last text of the same op", async () => {
    const steps = await readLog(log);
    expect(
      steps.slice(0, 3).map(({ pass, place, before, after }) => [pass, place.label, before && before !== after]),
    ).toEqual([
      ["symbol-privatize", "", undefined],
      ["cse", "@twice", true],
      ["canonicalize", "@twice", false],
    ]);
  });

  test("carries what function passes did into the module, and leaves out the tool's own output", async () => {
    const { before, after } = (await readLog(log)).at(-1) ?? {};
    expect(before).toContain("arith.muli %0, %0");
    expect(before).toContain("@idle");
    expect(after?.match(/func\.func @\w+/g)).toEqual(["func.func @twice"]);
  });

  test("shows no change where only the module's dump used an alias", async () => {
    const step = (await readLog(log)).find(({ pass, place }) => pass === "cse" && place.label === "@idle");
    expect(step?.before).toContain("affine_map<(d0) -> (d0 + 1)>");
    expect(step?.before).toBe(step?.after);
  });

  test("has its locations spelled out too, but not aliases that double at each level", () => {
    expect(inlineAliases('a.b "#loc" loc(#loc1)\n#loc = loc("f":1:2)\n#loc1 = loc(fused[#loc])')).toBe(
      'a.b "#loc" loc(fused["f":1:2])',
    );
    const doubling =
      Array.from({ length: 60 }, (_, level) => `#a${level + 1} = [#a${level}, #a${level}]\n`).join("") + "a.b #a60";
    expect(inlineAliases(doubling)).toBe(doubling);
  });

  test("may have the old headers, dumps before a pass, unknown dialects and a failure", async () => {
    const dump = (title: string, op: string) => `*** IR Dump ${title} ***\nhw.module @top() {\n  ${op}\n}\n`;
    const steps = await readLog(dump("Before Lower", "a.b") + dump("After Lower Failed", "c.d") + "error: no");
    expect(steps).toMatchObject([
      { pass: "Lower", place: { label: "@top" }, failed: true, after: "hw.module @top() {\n  c.d\n}" },
    ]);
    expect(steps[0]?.before).toContain("a.b");
  });

  test("in the generic form shows no change where only the numbers differ", async () => {
    const dump = (op: string, index: number) => `// -----// IR Dump After Pass${index} //----- //\n${op}\n`;
    const func = (x: string, y: string, used: string) =>
      `"a.f"() <{sym_name = "f"}> ({\n^bb0(${x}: i1, ${y}: i1):\n  "a.b"(${used}) : (i1) -> ()\n}) : () -> ()`;
    const dumps = [func("%arg2", "%arg3", "%arg2"), func("%arg0", "%arg1", "%arg0"), func("%arg0", "%arg1", "%arg1")];
    const steps = await readLog(dumps.map(dump).join(""));
    expect(steps.map(({ changed }) => changed)).toEqual([false, false, true]);
  });

  test("opens however it was cut", async () => {
    for (let end = 0; end < log.length; end += 7) {
      const cut = log.slice(0, end);
      expect(await readLog(cut)).toHaveLength(cut.match(/\/\/----- \/\/$/gm)?.length ?? 0);
    }
  });
});
