// RUN: --scf-for-loop-peeling=skip-partial=false
func.func private @work(index, index)
func.func @both_copies_of_the_inner_loop() {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c7 = arith.constant 7 : index
  scf.for %i = %c0 to %c7 step %c2 {
    scf.for %j = %c0 to %c7 step %c2 {
      func.call @work(%i, %j) : (index, index) -> ()
    }
  }
  return
}
