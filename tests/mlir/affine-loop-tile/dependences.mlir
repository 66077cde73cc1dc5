// RUN: --affine-loop-tile=tile-size=4 --mlir-print-local-scope
// DIFFERS: tile-dependence
func.func @forward(%g: memref<?x?xi32>, %n: index) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 6 {
      %0 = affine.load %g[%i - 1, %j - 1] : memref<?x?xi32>
      affine.store %0, %g[%i, %j] : memref<?x?xi32>
    }
  }
  return
}

func.func @diagonal_inside_one_tile(%g: memref<?x?xi32>, %n: index) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 4 {
      %0 = affine.load %g[%i - 1, %j + 1] : memref<?x?xi32>
      affine.store %0, %g[%i, %j] : memref<?x?xi32>
    }
  }
  return
}

// mlir-opt tiles the next two.
func.func @diagonal(%g: memref<?x?xi32>, %n: index) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 6 {
      %0 = affine.load %g[%i - 1, %j + 1] : memref<?x?xi32>
      affine.store %0, %g[%i, %j] : memref<?x?xi32>
    }
  }
  return
}

func.func private @show(index)

func.func @calls() {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 8 {
      func.call @show(%j) : (index) -> ()
    }
  }
  return
}

// The subscripts differ, but each iteration has its own view.
func.func @moving_view(%m: memref<9x9xf32>) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 8 {
      %view = memref.subview %m[%i, %j] [2, 2] [1, 1] : memref<9x9xf32> to memref<2x2xf32, strided<[9, 1], offset: ?>>
      %0 = affine.load %view[0, 1] : memref<2x2xf32, strided<[9, 1], offset: ?>>
      affine.store %0, %view[1, 0] : memref<2x2xf32, strided<[9, 1], offset: ?>>
    }
  }
  return
}
