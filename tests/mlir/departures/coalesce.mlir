// RUN: --affine-loop-coalescing
// DIFFERS: coalesce-empty-ranges, coalesce-overflow, coalesce-carried-values
func.func @both_may_be_negative(%m: memref<?x?xindex>, %rows: index, %columns: index) {
  affine.for %i = 0 to %rows {
    affine.for %j = 0 to %columns {
      affine.store %j, %m[%i, %j] : memref<?x?xindex>
    }
  }
  return
}
func.func @too_many_for_i8(%m: memref<i8>) {
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %end = arith.constant 20 : i8
  scf.for %i = %zero to %end step %one : i8 {
    scf.for %j = %zero to %end step %one : i8 {
      memref.store %j, %m[] : memref<i8>
    }
  }
  return
}
func.func @reads_outer_value(%start: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c12 = arith.constant 12 : index
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%a = %start) -> index {
    %s = scf.for %j = %c0 to %c3 step %c1 iter_args(%b = %a) -> index {
      %next = arith.addi %b, %a : index
      scf.yield %next : index
    }
    scf.yield %s : index
  }
  return %r : index
}
