// RUN: --affine-loop-tile=tile-size=4 --mlir-print-local-scope
func.func @exact_and_ragged(%g: memref<?x?xi32>, %n: index) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 6 {
      %0 = affine.load %g[%i, %j] : memref<?x?xi32>
      affine.store %0, %g[%i, %j] : memref<?x?xi32>
    }
  }
  return
}

func.func @short_and_unknown(%g: memref<?x?xi32>, %n: index) {
  affine.for %i = 0 to 3 {
    affine.for %j = 0 to %n step 2 {
      %0 = affine.load %g[%i, %j] : memref<?x?xi32>
      affine.store %0, %g[%i, %j] : memref<?x?xi32>
    }
  }
  return
}

func.func @triangle_stays(%g: memref<?x?xi32>, %n: index) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to affine_map<(i) -> (i)>(%i) {
      %0 = affine.load %g[%i, %j] : memref<?x?xi32>
      affine.store %0, %g[%i, %j] : memref<?x?xi32>
    }
  }
  return
}
