// RUN: --allow-unregistered-dialect --mlir-print-debuginfo --mlir-print-local-scope
#early = loc("main.c":3:1 to :9)
func.func @f(%x: i8 loc(#late)) {
  "t.own_position"() : () -> ()
  "t.call"() : () -> () loc(callsite("inner"(#early) at fused<"why">["a", unknown, "b":1:2]))
  return loc(#late)
} loc(#late)
#late = loc("main.c":8:2)
