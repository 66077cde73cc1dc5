import { Text } from "@codemirror/state";
import { describe, expect, test } from "vitest";
import { dedent } from "../../web/views/text/dedent";
import { occurrencesAt } from "../../web/views/text/names";
import { irTokens } from "../../web/views/text/tokens";

test("a line of IR splits into its kinds of token", () => {
  const line = '%0 = memref.load @g[4] {a = "// %x"} : memref<?x4xf32> // why';
  expect(irTokens(line).map(({ kind, from, to }) => `${kind} ${line.slice(from, to)}`)).toEqual([
    "value %0",
    "op memref.load",
    "symbol @g",
    "number 4",
    'string "// %x"',
    "type memref",
    "type ?x4xf32",
    "comment // why",
  ]);
});

test("IR loses the indentation of the HTML around it, and keeps its own", () => {
  expect(dedent("\n    a {\n\n      b\n    }\n  ")).toBe("a {\n\n  b\n}");
});

describe("a name's occurrences", () => {
  const document = Text.of([
    "func.func @f(%a: i32, %c: i1) {",
    "  scf.if %c {",
    "    %x = arith.addi %a, %a : i32",
    "  } else {",
    "    %x:2 = call @g(%a) : (i32) -> (i32, i32)",
    "    use %x#1",
    "  }",
    "}",
    "func.func private @g(%a: i32)",
  ]);
  const linesOf = (line: number, name: string) => {
    const { from, text } = document.line(line);
    const found = occurrencesAt(document, from + text.indexOf(name) + 1);
    const lineOf = (span?: { from: number }) => span && document.lineAt(span.from).number;
    return { definition: lineOf(found?.definition), all: found?.all.map(lineOf) };
  };

  test("end with its function", () => expect(linesOf(3, "%a")).toEqual({ definition: 1, all: [1, 3, 3, 5] }));
  test("leave out a sibling region's", () => expect(linesOf(6, "%x")).toEqual({ definition: 5, all: [5, 6] }));
  test("span the file for a symbol", () => expect(linesOf(5, "@g")).toEqual({ definition: 9, all: [5, 9] }));
});
