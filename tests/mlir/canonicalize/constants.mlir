// RUN: --canonicalize --allow-unregistered-dialect
// Equal constants merge and rise to the entry, but not out of an op that may be isolated.
func.func @hoisted(%flag: i1) -> i32 {
  %five = arith.constant 5 : i32
  %picked = scf.if %flag -> i32 {
    %again = arith.constant 5 : i32
    %six = arith.constant 6 : i32
    "some.effect"(%again, %six) : (i32, i32) -> ()
    scf.yield %six : i32
  } else {
    scf.yield %five : i32
  }
  "some.region"() ({
    %inner = arith.constant 5 : i32
    "some.effect"(%inner) : (i32) -> ()
  }) : () -> ()
  return %picked : i32
}
