// RUN: --buffer-hoisting --buffer-loop-hoisting
func.func @to_dominator(%c: i1, %n: index, %given: memref<?xf32>) -> memref<?xf32> {
  cf.cond_br %c, ^new, ^end(%given : memref<?xf32>)
^new:
  %new = memref.alloc(%n) : memref<?xf32>
  cf.br ^end(%new : memref<?xf32>)
^end(%r: memref<?xf32>):
  %s = scf.if %c -> memref<?xf32> {
    %twice = arith.addi %n, %n : index
    %sized = memref.alloc(%twice) : memref<?xf32>
    scf.yield %sized : memref<?xf32>
  } else {
    %free = memref.alloc(%n) : memref<?xf32>
    scf.yield %free : memref<?xf32>
  }
  return %s : memref<?xf32>
}
func.func @out_of_loops(%n: index, %given: memref<2xf32>) -> memref<2xf32> {
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c1 to %n step %c1 iter_args(%old = %given) -> memref<2xf32> {
    %carried = memref.alloc() : memref<2xf32>
    scf.for %j = %c1 to %n step %c1 {
      %scratch = memref.alloca() : memref<2xf32>
      %row = memref.alloc(%i) : memref<?xf32>
      memref.copy %scratch, %carried : memref<2xf32> to memref<2xf32>
    }
    scf.yield %carried : memref<2xf32>
  }
  return %r : memref<2xf32>
}
