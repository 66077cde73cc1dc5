import { OpStatus, type IrDiff } from "passlab/engine";
import { describe, expect, test } from "vitest";
import { ABSENT, type Alignment } from "../../web/views/diff/alignment";
import { alignByIdentity } from "../../web/views/diff/identity";
import { layOut, type Layout } from "../../web/views/diff/layout";
import { alignByText } from "../../web/views/diff/text";

function shown(alignment: Alignment, layout: Layout = "inline", opened: number[] = []): string[] {
  return layOut(alignment, layout, new Set(opened)).map((row) => {
    if (!("mark" in row)) return `fold ${row.hidden}`;
    return `${row.mark} ${row.after === ABSENT ? alignment.before.at(row.before) : alignment.after.at(row.after)}`;
  });
}

describe("by identity", () => {
  /** One op a line. */
  function side(...ops: [id: number, status: OpStatus, text: string][]): IrDiff["before"] {
    const text = ops.map(([, , line]) => line).join("\n");
    return {
      text,
      ids: Float64Array.from(ops, ([id]) => id),
      status: Uint8Array.from(ops, ([, status]) => status),
      from: Uint32Array.from(ops, ([, , line]) => text.indexOf(line)),
      to: Uint32Array.from(ops, ([, , line]) => text.indexOf(line) + line.length),
    };
  }
  const { Same, Added, Removed, Changed, Moved } = OpStatus;

  test("each op gets its own mark, and a new number is no change", async () => {
    const alignment = await alignByIdentity({
      before: side([1, Removed, "%0 = a"], [2, Same, "%1 = b"], [3, Changed, "c %0"], [4, Moved, "d"]),
      after: side([4, Moved, "d"], [2, Same, "%0 = b"], [3, Changed, "c %1"], [5, Added, "e"]),
    });
    expect(shown(alignment)).toEqual([
      "removed %0 = a",
      "moved d",
      "same %0 = b",
      "changed c %0",
      "changed c %1",
      "moved d",
      "added e",
    ]);
    expect(alignment.counts).toEqual({ added: 1, removed: 1, changed: 1, moved: 1 });
    expect(alignment.opAt?.("after", 3)).toBe(5);
  });
});

describe("by text", () => {
  test("renumbering is no change, but the use of another value is", async () => {
    const before = "%0 = a\n%1 = b\n%2 = c\nuse %2\nread %0";
    const after = "%0 = b\n%1 = c\nuse %1\nread %0";
    expect(shown(await alignByText(before, after))).toEqual([
      "removed %0 = a",
      "same %0 = b",
      "same %1 = c",
      "same use %1",
      "changed read %0",
    ]);
  });

  test("a block's new number or predecessors are no change, but a branch to another block is", async () => {
    const before = "f {\n  a ^bb1\n^bb1:  // pred: ^bb0\n  b ^bb2\n^bb2:\n  c\n}";
    const after = "f {\n  a ^bb4\n^bb4:  // 2 preds: ^bb0, ^bb4\n  b ^bb4\n^bb5:\n  c\n}";
    const marked = shown(await alignByText(before, after)).filter((row) => !row.startsWith("same"));
    expect(marked).toEqual(["changed   b ^bb2", "changed   b ^bb4"]);
  });

  test("an alias that only gets a new number is no change", async () => {
    const alignment = await alignByText("#map = b", "#map = a\n#map1 = b");
    expect(shown(alignment)).toEqual(["added #map = a", "same #map1 = b"]);
  });

  test("a name that the author gave tells like ops apart", async () => {
    const alignment = await alignByText("%x = mul %a", "%y = mul %b\n%x = mul %a\n%z = mul %c");
    expect(shown(alignment)).toEqual(["added %y = mul %b", "same %x = mul %a", "added %z = mul %c"]);
  });

  test("side by side, an added line faces the one that it replaces", async () => {
    const alignment = await alignByText("a\nb\nc", "a\nx\nc");
    expect(layOut(alignment, "split", new Set())[1]).toMatchObject({ before: 1, after: 1 });
    expect(shown(alignment, "result")).toEqual(["same a", "added x", "same c"]);
  });

  test("a long unchanged stretch folds until it is opened", async () => {
    const lines = Array.from({ length: 50 }, (_, line) => `op${line}`).join("\n");
    const alignment = await alignByText(lines, `${lines}\nnew`);
    expect(shown(alignment).slice(3, 6)).toEqual(["same op3", "fold 42", "same op46"]);
    expect(shown(alignment, "inline", [0])).toHaveLength(51);
  });
});
