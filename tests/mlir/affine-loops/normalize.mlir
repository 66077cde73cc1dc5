// RUN: --affine-loop-normalize=promote-single-iter --scf-forall-to-for
func.func @nests(%m: memref<?x?xf32>, %sums: memref<?xf32>, %low: index, %n: index) {
  affine.for %i = 2 to 21 step 3 {
    affine.for %j = %low to min affine_map<(d0)[s0] -> (d0 + 8, s0)>(%i)[%n] step 2 {
      %x = affine.load %m[%i, %j] : memref<?x?xf32>
      %sum = affine.load %sums[%i] : memref<?xf32>
      %next = arith.addf %sum, %x : f32
      affine.store %next, %sums[%i] : memref<?xf32>
    }
  }
  affine.for %i = 1 to %n {
    affine.for %j = 4 to 5 {
      %x = affine.load %m[%i - 1, %j] : memref<?x?xf32>
      affine.store %x, %m[%i, %j] : memref<?x?xf32>
    }
  }
  affine.parallel (%i, %j) = (1, 0) to (10, symbol(%n)) step (2, 1) {
    %x = affine.load %sums[%i] : memref<?xf32>
    affine.store %x, %m[%i, %j] : memref<?x?xf32>
  }
  scf.forall (%i, %j) in (4, %n) {
    %x = memref.load %sums[%i] : memref<?xf32>
    memref.store %x, %m[%i, %j] : memref<?x?xf32>
  }
  return
}
