// RUN: --sccp
func.func private @four() -> i32 {
  %four = arith.constant 4 : i32
  return %four : i32
}

// Nothing calls this, so it stays as it is, although its callee's result is known.
func.func private @idle() -> i32 {
  %r = call @four() : () -> i32
  %sum = arith.addi %r, %r : i32
  return %sum : i32
}

func.func @busy() -> i32 {
  %r = call @four() : () -> i32
  %sum = arith.addi %r, %r : i32
  return %sum : i32
}

// Both edges lead to one block, so both count.
func.func @two_edges(%n: i32) -> i32 {
  %yes = arith.constant true
  %two = arith.constant 2 : i32
  cf.cond_br %yes, ^end(%two : i32), ^end(%n : i32)
^end(%r: i32):
  return %r : i32
}
