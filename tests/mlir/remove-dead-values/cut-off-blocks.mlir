// RUN: --remove-dead-values
// DIFFERS: dead-branch
// The inner branch never runs and goes, and so does the block that only it led to.
func.func private @report(i32)
func.func @guarded(%x: i32, %again: i1) -> i32 {
  %true = arith.constant true
  cf.cond_br %true, ^done, ^never
^never:
  cf.cond_br %again, ^behind, ^done
^behind:
  call @report(%x) : (i32) -> ()
  cf.br ^done
^done:
  return %x : i32
}
