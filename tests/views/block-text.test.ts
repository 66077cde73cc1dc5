import { expect, test } from "vitest";
import { blockTexts } from "../../web/views/result/block-text";

test("a block keeps its label and its own ops, without types and nested regions", () => {
  const func = `#map = affine_map<(d0) -> (d0)>
func.func @f(%a: i32, %c: i1) {
  scf.if %c {
    "a.nested"() : () -> ()
  }
  cf.cond_br %c, ^bb1(%a, %a : i32, i32), ^bb2
^bb1(%x: i32, %y: i32):  // pred: ^bb0
${"  %z = arith.addi %x, %y : i32\n".repeat(20)}  cf.br ^bb2
^bb2:  // 2 preds: ^bb0, ^bb1
  return
}`;
  const [entry, long, last] = blockTexts(func, "^bb0");
  expect(entry).toEqual(["^bb0", "scf.if %c", "cf.cond_br %c, ^bb1(%a, %a), ^bb2"]);
  expect(long?.[0]).toBe("^bb1(%x: i32, %y: i32)");
  expect(long?.slice(-3)).toEqual(["%z = arith.addi %x, %y", "… 11 more", "cf.br ^bb2"]);
  expect(last).toEqual(["^bb2", "return"]);
});
