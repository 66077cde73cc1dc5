// RUN: --canonicalize
func.func private @work(index)
func.func @none_one_and_two(%n: index) {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c5 = arith.constant 5 : index
  scf.for %i = %c5 to %c2 step %n {
    func.call @work(%i) : (index) -> ()
  }
  scf.for %i = %c2 to %c5 step %c3 {
    func.call @work(%i) : (index) -> ()
  }
  scf.for %i = %c2 to %c5 step %c2 {
    func.call @work(%i) : (index) -> ()
  }
  return
}

func.func @one_step_long_if_the_sum_cannot_wrap(%n: index) {
  %c2 = arith.constant 2 : index
  %exact = arith.addi %n, %c2 overflow<nsw> : index
  %wrapping = arith.addi %n, %c2 : index
  scf.for %i = %n to %exact step %c2 {
    func.call @work(%i) : (index) -> ()
  }
  scf.for %i = %n to %wrapping step %c2 {
    func.call @work(%i) : (index) -> ()
  }
  return
}
