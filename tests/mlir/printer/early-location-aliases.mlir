// RUN: --allow-unregistered-dialect --mlir-print-debuginfo --verify-roundtrip
// DIFFERS: mlir-opt defines the alias after its use, and cannot read that
// Properties of an unregistered op and attributes of an argument ask for no aliases. Those that they use come first.
"t.first"() <{own = loc("own"("a":1:1)), later = [loc(fused<loc("b":2:2)>["c":3:3])], map = affine_map<(i) -> (i)>}>
  : () -> () loc("own"("a":1:1))
"t.second"() : () -> () loc("b":2:2)
"t.third"() : () -> () loc("d":4:4)
func.func @f(%n: i32 {t.from = loc("e":5:5)}) {
  return loc("e":5:5)
}
