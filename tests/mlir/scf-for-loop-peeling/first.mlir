// RUN: --scf-for-loop-peeling=peel-front
func.func private @work(index) -> index
func.func @several_but_not_one() -> index {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c11 = arith.constant 11 : index
  %0 = scf.for %i = %c2 to %c11 step %c3 iter_args(%x = %c2) -> index {
    %1 = func.call @work(%x) : (index) -> index
    scf.yield %1 : index
  }
  scf.for %i = %c2 to %c3 step %c3 {
    %1 = func.call @work(%i) : (index) -> index
  }
  return %0 : index
}
