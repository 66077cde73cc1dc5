import { expect, test } from "vitest";
import { factsIn, withFact } from "../../web/views/editor/facts";

test("a new fact goes below the RUN lines, and taking it back restores the text", () => {
  const text = "// RUN: opt %s\n// expected-remark @below {{x}}\na.b\n";
  const declared = withFact(withFact(text, "a.b", "pure", true), "a.b", "commutative", true);
  expect(declared).toBe("// RUN: opt %s\n// passlab: pure commutative a.b\n// expected-remark @below {{x}}\na.b\n");
  expect(withFact(withFact(declared, "a.b", "pure", false), "a.b", "commutative", false)).toBe(text);
});

test("the other ops of a comment keep their facts, and its line keeps its code", () => {
  const text = withFact("a.b // passlab: pure commutative a.b, a.c\na.d // passlab: pure a.b\n", "a.b", "pure", false);
  expect(text).toBe("a.b // passlab: pure commutative a.c\n// passlab: commutative a.b\na.d\n");
  expect(factsIn(text).get("a.c")).toEqual(new Set(["pure", "commutative"]));
});
