// RUN: --canonicalize
func.func private @work(index, index)
func.func @one_iteration_and_a_nest(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%i, %j) = (%c0, %c0) to (%c1, %n) step (%c1, %c1) {
    scf.parallel (%k) = (%c0) to (%n) step (%c1) {
      func.call @work(%i, %k) : (index, index) -> ()
    }
  }
  return
}

func.func @a_triangle_stays_a_nest(%n: index) {
  %c1 = arith.constant 1 : index
  scf.parallel (%i) = (%c1) to (%n) step (%c1) {
    scf.parallel (%j) = (%c1) to (%i) step (%c1) {
      func.call @work(%i, %j) : (index, index) -> ()
    }
  }
  return
}
