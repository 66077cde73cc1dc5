// RUN: --mlir-print-value-users
func.func @first(%flag: i1) -> i32 {
  %a = arith.constant 1 : i32
  %b = arith.constant 1 : i32
  %pair:2 = scf.if %flag -> (i32, i32) {
    %c = arith.constant 1 : i32
    %d = arith.addi %c, %a : i32
    scf.yield %d, %d : i32, i32
  } else {
    %c = arith.constant 1 : i32
    %d = arith.muli %c, %b : i32
    scf.yield %d, %c : i32, i32
  }
  cf.cond_br %flag, ^exit(%pair#0 : i32), ^exit(%a : i32)
^exit(%result: i32):
  return %result : i32
^dead:
  return %b : i32
}
func.func @second(%unused: i1) {
  return
}
