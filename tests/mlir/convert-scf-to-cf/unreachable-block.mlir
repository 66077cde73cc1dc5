// RUN: --convert-scf-to-cf --convert-arith-to-llvm
// DIFFERS: unreachable-block
func.func @f(%p: i1, %x: i8) -> i8 {
  return %x : i8
^never:
  scf.if %p {
  }
  %0 = arith.muli %x, %x : i8
  return %0 : i8
}
