// RUN: --canonicalize
func.func private @next(i1, i1, i1) -> i32
func.func @true_in_the_body(%start: i32, %limit: i32) {
  %r:2 = scf.while (%n = %start) : (i32) -> (i32, i1) {
    %below = arith.cmpi slt, %n, %limit : i32
    scf.condition(%below) %n, %below : i32, i1
  } do {
  ^body(%n: i32, %below: i1):
    %reached = arith.cmpi sge, %n, %limit : i32
    %unrelated = arith.cmpi ult, %n, %limit : i32
    %0 = func.call @next(%below, %reached, %unrelated) : (i1, i1, i1) -> i32
    scf.yield %0 : i32
  }
  return
}
