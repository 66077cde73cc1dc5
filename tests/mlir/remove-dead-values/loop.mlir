// RUN: --remove-dead-values
func.func @carried(%n: index, %x: i32) -> i32 {
  %both:2 = scf.for %i = %n to %n step %n iter_args(%live = %x, %dead = %x) -> (i32, i32) {
    %a = arith.addi %live, %x : i32
    %b = arith.muli %dead, %x : i32
    scf.yield %a, %b : i32, i32
  }
  return %both#0 : i32
}
