// RUN: --lower-affine
func.func @sequential(%m: memref<?xi32>, %n: index, %x: i32) -> i32 {
  %0 = affine.for %i = 1 to min affine_map<()[n] -> (n, 9)>()[%n] step 2 iter_args(%sum = %x) -> i32 {
    affine.if affine_set<(i) : (i - 2 >= 0, i - 5 == 0)>(%i) {
      affine.store %sum, %m[%i - 1] : memref<?xi32>
    }
    %1 = affine.load %m[%i] : memref<?xi32>
    affine.yield %1 : i32
  }
  return %0 : i32
}

func.func @parallel(%m: memref<?xi32>) -> i32 {
  %0 = affine.parallel (%i) = (0) to (8) step (4) reduce ("andi") -> i32 {
    %1 = affine.vector_load %m[%i] : memref<?xi32>, vector<4xi32>
    affine.vector_store %1, %m[%i + 8] : memref<?xi32>, vector<4xi32>
    %2 = affine.load %m[%i] : memref<?xi32>
    affine.yield %2 : i32
  }
  return %0 : i32
}

func.func @background(%m: memref<?xi32>, %n: index) {
  affine.prefetch %m[1], read, locality<0>, instr : memref<?xi32>
  affine.dma_start %m[2], %m[3], %m[4], %n : memref<?xi32>, memref<?xi32>, memref<?xi32>
  affine.dma_wait %m[4], %n : memref<?xi32>
  return
}
