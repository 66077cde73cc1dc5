// RUN: --mlir-print-op-on-diagnostic=false --split-input-file
func.func @two_results(%a: index, %m: memref<4xf32>, %x: f32) {
  %0:2 = affine.apply affine_map<(i) -> (i, i)>(%a)
  return
}

// -----

func.func @bound_without_min(%a: index, %m: memref<4xf32>, %x: f32) {
  affine.for %i = 0 to affine_map<() -> (1, 2)>() {
  }
  return
}

// -----

func.func @missing_symbol(%a: index, %m: memref<4xf32>, %x: f32) {
  affine.for %i = 0 to affine_map<()[n] -> (n)>() {
  }
  return
}

// -----

func.func @wrong_rank(%a: index, %m: memref<4xf32>, %x: f32) {
  %0 = affine.load %m[0, 0] : memref<4xf32>
  return
}

// -----

func.func @not_a_memref(%a: index, %m: memref<4xf32>, %x: f32) {
  affine.store %x, %m[0] : tensor<4xf32>
  return
}

// -----

func.func @other_elements(%a: index, %m: memref<4xf32>, %x: f32) {
  %0 = affine.vector_load %m[0] : memref<4xf32>, vector<2xi32>
  return
}

// -----

func.func @yields_too_little(%a: index, %m: memref<4xf32>, %x: f32) {
  %0 = affine.for %i = 0 to 2 iter_args(%y = %x) -> f32 {
  }
  return
}

// -----

func.func @result_without_else(%a: index, %m: memref<4xf32>, %x: f32) {
  %0 = affine.if affine_set<(i) : (i == 0)>(%a) -> f32 {
    affine.yield %x : f32
  }
  return
}

// -----

func.func @integer_sum_of_floats(%a: index, %m: memref<4xf32>, %x: f32) {
  %0 = affine.parallel (%i) = (0) to (2) reduce ("addi") -> f32 {
    affine.yield %x : f32
  }
  return
}

// -----

func.func @missing_bound(%a: index, %m: memref<4xf32>, %x: f32) {
  affine.parallel (%i, %j) = (0) to (2, 2) {
  }
  return
}

// -----

func.func @empty_digit(%a: index, %m: memref<4xf32>, %x: f32) {
  %0:2 = affine.delinearize_index %a into (2, 0) : index, index
  return
}

// -----

func.func @too_few_sizes(%a: index, %m: memref<4xf32>, %x: f32) {
  %0 = affine.linearize_index [%a, %a, %a] by (2) : index
  return
}

// -----

func.func @one_stride_operand(%a: index, %m: memref<4xf32>, %x: f32) {
  affine.dma_start %m[0], %m[1], %m[2], %a, %a : memref<4xf32>, memref<4xf32>, memref<4xf32>
  return
}
