// RUN: --sccp
// The loop passes 1 round for ever, but the counter varies.
func.func @loop(%again: i1) -> (i32, i32) {
  %one = arith.constant 1 : i32
  cf.br ^loop(%one, %one : i32, i32)
^loop(%steady: i32, %counter: i32):
  %same = arith.muli %steady, %steady : i32
  %next = arith.addi %counter, %steady : i32
  cf.cond_br %again, ^loop(%same, %next : i32, i32), ^done
^done:
  return %same, %next : i32, i32
}
func.func @dead_arm(%x: i32) -> i32 {
  %true = arith.constant true
  %picked = scf.if %true -> i32 {
    %three = arith.constant 3 : i32
    scf.yield %three : i32
  } else {
    scf.yield %x : i32
  }
  return %picked : i32
}
