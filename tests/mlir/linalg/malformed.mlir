// RUN: --mlir-print-op-on-diagnostic=false --split-input-file
func.func @sizes_differ(%q: tensor<4x4xf32>, %v: tensor<4xf32>, %x: f32, %w: tensor<5xf32>, %m: memref<4x4xf32>, %p: tensor<2x2x2x2xf32>, %k: tensor<4xi32>) {
  %0 = linalg.matvec ins(%q, %w : tensor<4x4xf32>, tensor<5xf32>) outs(%v : tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @window_too_wide(%q: tensor<4x4xf32>, %v: tensor<4xf32>, %x: f32, %w: tensor<5xf32>, %m: memref<4x4xf32>, %p: tensor<2x2x2x2xf32>, %k: tensor<4xi32>) {
  %0 = linalg.conv_1d ins(%v, %v : tensor<4xf32>, tensor<4xf32>) outs(%v : tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @wrong_rank(%q: tensor<4x4xf32>, %v: tensor<4xf32>, %x: f32, %w: tensor<5xf32>, %m: memref<4x4xf32>, %p: tensor<2x2x2x2xf32>, %k: tensor<4xi32>) {
  %0 = linalg.dot ins(%q, %v : tensor<4x4xf32>, tensor<4xf32>) outs(%v : tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @one_input(%q: tensor<4x4xf32>, %v: tensor<4xf32>, %x: f32, %w: tensor<5xf32>, %m: memref<4x4xf32>, %p: tensor<2x2x2x2xf32>, %k: tensor<4xi32>) {
  %0 = linalg.matmul ins(%q : tensor<4x4xf32>) outs(%q : tensor<4x4xf32>) -> tensor<4x4xf32>
  return
}

// -----

func.func @buffer_and_tensor(%q: tensor<4x4xf32>, %v: tensor<4xf32>, %x: f32, %w: tensor<5xf32>, %m: memref<4x4xf32>, %p: tensor<2x2x2x2xf32>, %k: tensor<4xi32>) {
  %0 = linalg.copy ins(%m : memref<4x4xf32>) outs(%q : tensor<4x4xf32>) -> tensor<4x4xf32>
  return
}

// -----

func.func @fill_with_tensor(%q: tensor<4x4xf32>, %v: tensor<4xf32>, %x: f32, %w: tensor<5xf32>, %m: memref<4x4xf32>, %p: tensor<2x2x2x2xf32>, %k: tensor<4xi32>) {
  %0 = linalg.fill ins(%q : tensor<4x4xf32>) outs(%q : tensor<4x4xf32>) -> tensor<4x4xf32>
  return
}

// -----

func.func @integer_exp(%q: tensor<4x4xf32>, %v: tensor<4xf32>, %x: f32, %w: tensor<5xf32>, %m: memref<4x4xf32>, %p: tensor<2x2x2x2xf32>, %k: tensor<4xi32>) {
  %0 = linalg.exp ins(%k : tensor<4xi32>) outs(%v : tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @mixed_elements(%q: tensor<4x4xf32>, %v: tensor<4xf32>, %x: f32, %w: tensor<5xf32>, %m: memref<4x4xf32>, %p: tensor<2x2x2x2xf32>, %k: tensor<4xi32>) {
  %0 = linalg.add ins(%v, %k : tensor<4xf32>, tensor<4xi32>) outs(%v : tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @loop_without_size(%q: tensor<4x4xf32>, %v: tensor<4xf32>, %x: f32, %w: tensor<5xf32>, %m: memref<4x4xf32>, %p: tensor<2x2x2x2xf32>, %k: tensor<4xi32>) {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "parallel"]} ins(%v : tensor<4xf32>) outs(%v : tensor<4xf32>) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  } -> tensor<4xf32>
  return
}

// -----

func.func @too_few_loops(%q: tensor<4x4xf32>, %v: tensor<4xf32>, %x: f32, %w: tensor<5xf32>, %m: memref<4x4xf32>, %p: tensor<2x2x2x2xf32>, %k: tensor<4xi32>) {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel"]} ins(%q : tensor<4x4xf32>) outs(%q : tensor<4x4xf32>) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  } -> tensor<4x4xf32>
  return
}

// -----

func.func @one_map(%q: tensor<4x4xf32>, %v: tensor<4xf32>, %x: f32, %w: tensor<5xf32>, %m: memref<4x4xf32>, %p: tensor<2x2x2x2xf32>, %k: tensor<4xi32>) {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]} ins(%q : tensor<4x4xf32>) outs(%q : tensor<4x4xf32>) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  } -> tensor<4x4xf32>
  return
}

// -----

func.func @misspelt_loop(%q: tensor<4x4xf32>, %v: tensor<4xf32>, %x: f32, %w: tensor<5xf32>, %m: memref<4x4xf32>, %p: tensor<2x2x2x2xf32>, %k: tensor<4xi32>) {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "serial"]} ins(%q : tensor<4x4xf32>) outs(%q : tensor<4x4xf32>) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  } -> tensor<4x4xf32>
  return
}

// -----

func.func @wrong_argument(%q: tensor<4x4xf32>, %v: tensor<4xf32>, %x: f32, %w: tensor<5xf32>, %m: memref<4x4xf32>, %p: tensor<2x2x2x2xf32>, %k: tensor<4xi32>) {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]} ins(%q : tensor<4x4xf32>) outs(%q : tensor<4x4xf32>) {
  ^bb0(%a: f32, %b: i8):
    linalg.yield %a : f32
  } -> tensor<4x4xf32>
  return
}

// -----

func.func @yields_nothing(%q: tensor<4x4xf32>, %v: tensor<4xf32>, %x: f32, %w: tensor<5xf32>, %m: memref<4x4xf32>, %p: tensor<2x2x2x2xf32>, %k: tensor<4xi32>) {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]} ins(%q : tensor<4x4xf32>) outs(%q : tensor<4x4xf32>) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield
  } -> tensor<4x4xf32>
  return
}

// -----

func.func @third_loop(%q: tensor<4x4xf32>, %v: tensor<4xf32>, %x: f32, %w: tensor<5xf32>, %m: memref<4x4xf32>, %p: tensor<2x2x2x2xf32>, %k: tensor<4xi32>) {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]} ins(%q : tensor<4x4xf32>) outs(%q : tensor<4x4xf32>) {
  ^bb0(%a: f32, %b: f32):
    %i = linalg.index 2 : index
    linalg.yield %a : f32
  } -> tensor<4x4xf32>
  return
}

// -----

func.func @broadcast_without_k(%q: tensor<4x4xf32>, %v: tensor<4xf32>, %x: f32, %w: tensor<5xf32>, %m: memref<4x4xf32>, %p: tensor<2x2x2x2xf32>, %k: tensor<4xi32>) {
  %0 = linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>] ins(%v, %q : tensor<4xf32>, tensor<4x4xf32>) outs(%q : tensor<4x4xf32>) -> tensor<4x4xf32>
  return
}

// -----

func.func @nothing_contracted(%q: tensor<4x4xf32>, %v: tensor<4xf32>, %x: f32, %w: tensor<5xf32>, %m: memref<4x4xf32>, %p: tensor<2x2x2x2xf32>, %k: tensor<4xi32>) {
  %0 = linalg.contract indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>] ins(%v, %v : tensor<4xf32>, tensor<4xf32>) outs(%v : tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @repeated_dimension(%q: tensor<4x4xf32>, %v: tensor<4xf32>, %x: f32, %w: tensor<5xf32>, %m: memref<4x4xf32>, %p: tensor<2x2x2x2xf32>, %k: tensor<4xi32>) {
  %0 = linalg.transpose ins(%q : tensor<4x4xf32>) outs(%q : tensor<4x4xf32>) permutation = [0, 0]
  return
}

// -----

func.func @broadcast_too_far(%q: tensor<4x4xf32>, %v: tensor<4xf32>, %x: f32, %w: tensor<5xf32>, %m: memref<4x4xf32>, %p: tensor<2x2x2x2xf32>, %k: tensor<4xi32>) {
  %0 = linalg.broadcast ins(%v : tensor<4xf32>) outs(%q : tensor<4x4xf32>) dimensions = [2]
  return
}

// -----

func.func @reduces_too_much(%q: tensor<4x4xf32>, %v: tensor<4xf32>, %x: f32, %w: tensor<5xf32>, %m: memref<4x4xf32>, %p: tensor<2x2x2x2xf32>, %k: tensor<4xi32>) {
  %0 = linalg.reduce { arith.addf } ins(%q : tensor<4x4xf32>) outs(%v : tensor<4xf32>) dimensions = [0, 1]
  return
}

// -----

func.func @map_of_two_shapes(%q: tensor<4x4xf32>, %v: tensor<4xf32>, %x: f32, %w: tensor<5xf32>, %m: memref<4x4xf32>, %p: tensor<2x2x2x2xf32>, %k: tensor<4xi32>) {
  %0 = linalg.map { math.exp } ins(%v : tensor<4xf32>) outs(%q : tensor<4x4xf32>)
  return
}

// -----

func.func @softmax_too_far(%q: tensor<4x4xf32>, %v: tensor<4xf32>, %x: f32, %w: tensor<5xf32>, %m: memref<4x4xf32>, %p: tensor<2x2x2x2xf32>, %k: tensor<4xi32>) {
  %0 = linalg.softmax dimension(1) ins(%v : tensor<4xf32>) outs(%v : tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @other_tiles(%q: tensor<4x4xf32>, %v: tensor<4xf32>, %x: f32, %w: tensor<5xf32>, %m: memref<4x4xf32>, %p: tensor<2x2x2x2xf32>, %k: tensor<4xi32>) {
  %0 = linalg.pack %q inner_dims_pos = [0, 1] inner_tiles = [2, 4] into %p : tensor<4x4xf32> -> tensor<2x2x2x2xf32>
  return
}

// -----

func.func @tiled_twice(%q: tensor<4x4xf32>, %v: tensor<4xf32>, %x: f32, %w: tensor<5xf32>, %m: memref<4x4xf32>, %p: tensor<2x2x2x2xf32>, %k: tensor<4xi32>) {
  %0 = linalg.unpack %p inner_dims_pos = [0, 0] inner_tiles = [2, 2] into %q : tensor<2x2x2x2xf32> -> tensor<4x4xf32>
  return
}
