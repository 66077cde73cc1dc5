// RUN: --control-flow-sink
func.func @sink(%flag: i1, %x: i32, %n: index) -> (i32, i32) {
  %first = arith.addi %x, %x : i32
  %only_then = arith.muli %first, %first : i32
  %both = arith.muli %x, %x : i32
  %in_loop = arith.ori %x, %both : i32
  %picked = scf.if %flag -> i32 {
    %sum = arith.addi %only_then, %both : i32
    scf.yield %sum : i32
  } else {
    scf.yield %both : i32
  }
  %looped = scf.for %i = %n to %n step %n iter_args(%carried = %x) -> i32 {
    scf.yield %in_loop : i32
  }
  return %picked, %looped : i32, i32
}
