// RUN: --canonicalize=region-simplify=aggressive
func.func private @log(i32, i32)
func.func @differ_in_operands(%flag: i1, %x: i32, %y: i32) {
  cf.cond_br %flag, ^left, ^right
^left:
  call @log(%x, %x) : (i32, i32) -> ()
  return
^right:
  call @log(%y, %y) : (i32, i32) -> ()
  return
}
func.func @differ_in_ops(%flag: i1, %x: i32) -> i32 {
  cf.cond_br %flag, ^left, ^right
^left:
  %sum = arith.addi %x, %x : i32
  return %sum : i32
^right:
  %product = arith.muli %x, %x : i32
  return %product : i32
}
