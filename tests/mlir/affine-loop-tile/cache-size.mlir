// RUN: --affine-loop-tile=cache-size=1 --mlir-print-local-scope
// DIFFERS: mlir-opt adds a warning where it cannot work out the footprint, and tiles the same way
func.func @large(%g: memref<?x?xi32>, %n: index) {
  affine.for %i = 0 to 64 {
    affine.for %j = 0 to 96 {
      %0 = affine.load %g[%i, %j] : memref<?x?xi32>
      affine.store %0, %g[%i, %j] : memref<?x?xi32>
    }
  }
  return
}

func.func @fits(%g: memref<?x?xi32>, %n: index) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 6 {
      %0 = affine.load %g[%i, %j] : memref<?x?xi32>
      affine.store %0, %g[%i, %j] : memref<?x?xi32>
    }
  }
  return
}

func.func @unknown(%g: memref<?x?xi32>, %n: index) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to %n {
      %0 = affine.load %g[%i, %j] : memref<?x?xi32>
      affine.store %0, %g[%i, %j] : memref<?x?xi32>
    }
  }
  return
}
