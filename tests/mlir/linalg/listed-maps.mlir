// RUN: --linalg-generalize-named-ops --mlir-print-local-scope --mlir-print-op-on-diagnostic=false --split-input-file
// The generic form of a named op lists its maps, and those count.
func.func @strided(%v: memref<?xf32>) {
  "linalg.conv_1d"(%v, %v, %v) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%a: f32, %b: f32, %c: f32):
    linalg.yield %a : f32
  }) {linalg.memoized_indexing_maps = [affine_map<(w, k) -> (w * 3 + k)>, affine_map<(w, k) -> (k)>, affine_map<(w, k) -> (w)>]}
    : (memref<?xf32>, memref<?xf32>, memref<?xf32>) -> ()
  return
}

// -----

func.func @no_window(%v: memref<?xf32>) {
  "linalg.conv_1d"(%v, %v, %v) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%a: f32, %b: f32, %c: f32):
    linalg.yield %a : f32
  }) {linalg.memoized_indexing_maps = [affine_map<(w, k) -> (w mod 3)>, affine_map<(w, k) -> (k)>, affine_map<(w, k) -> (w)>]}
    : (memref<?xf32>, memref<?xf32>, memref<?xf32>) -> ()
  return
}

// -----

func.func @shifted_filter(%v: memref<?xf32>) {
  "linalg.conv_1d"(%v, %v, %v) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%a: f32, %b: f32, %c: f32):
    linalg.yield %a : f32
  }) {linalg.memoized_indexing_maps = [affine_map<(w, k) -> (w + k)>, affine_map<(w, k) -> (k + 1)>, affine_map<(w, k) -> (w)>]}
    : (memref<?xf32>, memref<?xf32>, memref<?xf32>) -> ()
  return
}

// -----

func.func @property_of_wrong_kind(%v: memref<?xf32>) {
  linalg.copy <{cast = "signed"}> ins(%v : memref<?xf32>) outs(%v : memref<?xf32>)
  return
}
