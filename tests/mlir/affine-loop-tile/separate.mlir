// RUN: --affine-loop-tile='tile-size=4 separate' --mlir-print-local-scope
func.func @ragged(%g: memref<?x?xi32>, %n: index) {
  affine.for %i = 0 to 10 {
    affine.for %j = 0 to %n {
      %0 = affine.load %g[%i, %j] : memref<?x?xi32>
      affine.store %0, %g[%i, %j] : memref<?x?xi32>
    }
  }
  return
}

func.func @exact(%g: memref<?x?xi32>, %n: index) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 8 {
      %0 = affine.load %g[%i, %j] : memref<?x?xi32>
      affine.store %0, %g[%i, %j] : memref<?x?xi32>
    }
  }
  return
}

func.func @strided(%g: memref<?x?xi32>, %n: index) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to %n step 2 {
      %0 = affine.load %g[%i, %j] : memref<?x?xi32>
      affine.store %0, %g[%i, %j] : memref<?x?xi32>
    }
  }
  return
}
