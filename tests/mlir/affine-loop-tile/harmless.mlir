// RUN: --affine-loop-tile=tile-size=2 --mlir-print-local-scope
// DIFFERS: tile-dependence
// The order of these stores cannot show.
func.func @flag(%a: memref<4x4xi1>, %found: memref<i1>) {
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 4 {
      %0 = affine.load %a[%i, %j] : memref<4x4xi1>
      scf.if %0 {
        %true = arith.constant true
        affine.store %true, %found[] : memref<i1>
      }
    }
  }
  return
}

// Each iteration reads only what it has put in %row.
func.func @scratch(%a: memref<4x4x8xf32>, %row: memref<8xf32>) {
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 4 {
      affine.for %k = 0 to 8 {
        %0 = affine.load %a[%i, %j, 7 - %k] : memref<4x4x8xf32>
        affine.store %0, %row[%k] : memref<8xf32>
      }
      affine.for %k = 0 to 8 {
        %0 = affine.load %row[%k] : memref<8xf32>
        affine.store %0, %a[%i, %j, %k] : memref<4x4x8xf32>
      }
    }
  }
  return
}

// Left alone: the last store wins, and which that is depends on the order.
func.func @last_found(%a: memref<4x4xi1>, %found: memref<index>) {
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 4 {
      %0 = affine.load %a[%i, %j] : memref<4x4xi1>
      scf.if %0 {
        affine.store %j, %found[] : memref<index>
      }
    }
  }
  return
}

// Left alone: each iteration reads what the one before it stored.
func.func @delay(%a: memref<4x4xf32>, %last: memref<f32>) {
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 4 {
      %0 = affine.load %last[] : memref<f32>
      %1 = affine.load %a[%i, %j] : memref<4x4xf32>
      affine.store %1, %last[] : memref<f32>
      affine.store %0, %a[%i, %j] : memref<4x4xf32>
    }
  }
  return
}
