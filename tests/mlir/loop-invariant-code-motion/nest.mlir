// RUN: --loop-invariant-code-motion
// Each op leaves as many loops as it can. A division that may trap, and a load, stay.
func.func @nest(%n: index, %step: index, %cell: memref<index>) {
  scf.for %i = %step to %n step %step {
    scf.for %j = %step to %n step %step {
      %outside = arith.muli %n, %n : index
      %between = arith.addi %outside, %i : index
      %may_trap = arith.divui %outside, %n : index
      %loaded = memref.load %cell[] : memref<index>
      %a = arith.addi %between, %j : index
      %b = arith.addi %may_trap, %loaded : index
      %c = arith.addi %a, %b : index
      memref.store %c, %cell[] : memref<index>
    }
  }
  return
}
