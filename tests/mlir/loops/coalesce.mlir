// RUN: --affine-loop-coalescing
func.func @affine(%m: memref<3x4x?xindex>, %n: index) {
  affine.for %i = 0 to 3 {
    affine.for %j = 0 to 4 {
      affine.for %k = 0 to %n {
        affine.store %j, %m[%i, %j, %k] : memref<3x4x?xindex>
      }
    }
  }
  return
}
func.func @carried(%start: index, %n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c12 = arith.constant 12 : index
  %r = scf.for %i = %c1 to %c12 step %c3 iter_args(%a = %start) -> index {
    %s = scf.for %j = %c0 to %n step %c1 iter_args(%b = %a) -> index {
      %p = arith.muli %i, %j : index
      %next = arith.addi %b, %p : index
      scf.yield %next : index
    }
    scf.yield %s : index
  }
  return %r : index
}
func.func @narrow(%m: memref<i32>) {
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %nine = arith.constant 9 : i32
  scf.for %i = %one to %nine step %two : i32 {
    scf.for %j = %two to %nine step %one : i32 {
      %d = arith.subi %i, %j : i32
      memref.store %d, %m[] : memref<i32>
    }
  }
  return
}
