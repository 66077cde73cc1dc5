// RUN: --transform-interpreter --split-input-file

// A pad gets a buffer.
!op = !transform.any_op
func.func @f(%a: tensor<?x3xf32>, %pad: f32) -> tensor<?x6xf32> {
  %0 = tensor.pad %a low[1, 2] high[0, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %pad : f32
  } : tensor<?x3xf32> to tensor<?x6xf32>
  return %0 : tensor<?x6xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["tensor.pad"]} in %root : (!op) -> !op
    %buffer, %new = transform.structured.bufferize_to_allocation %op {memory_space = 2, memcpy_op = "memref.copy"} : !op
    transform.yield
  }
}

// -----

// So does a product.
!op = !transform.any_op
func.func @f(%a: tensor<?x3xf32>, %b: tensor<3x4xf32>, %c: tensor<?x4xf32>) -> tensor<?x4xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<?x3xf32>, tensor<3x4xf32>) outs(%c : tensor<?x4xf32>) -> tensor<?x4xf32>
  return %0 : tensor<?x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %buffer, %new = transform.structured.bufferize_to_allocation %op {emit_dealloc} : !op
    transform.yield
  }
}

// -----

// Tiles are copied into buffers of their own.
!op = !transform.any_op
func.func @f(%a: memref<7x?xf32>, %b: memref<?x6xf32>, %c: memref<7x6xf32>) {
  linalg.matmul ins(%a, %b : memref<7x?xf32>, memref<?x6xf32>) outs(%c : memref<7x6xf32>)
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %t:3 = transform.structured.tile_using_for %op tile_sizes [4, 3] : (!op) -> (!op, !op, !op)
    %r = transform.structured.promote %t#0 {operands_to_promote = [0, 2], alignment = 16} : (!op) -> !op
    transform.yield
  }
}

// -----

// The buffers have the size of a full tile.
!op = !transform.any_op
func.func @f(%a: memref<7x8xf32>, %b: memref<8x6xf32>, %c: memref<7x6xf32>) {
  linalg.matmul ins(%a, %b : memref<7x8xf32>, memref<8x6xf32>) outs(%c : memref<7x6xf32>)
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %t:2 = transform.structured.tile_using_for %op tile_sizes [4] : (!op) -> (!op, !op)
    %r = transform.structured.promote %t#0 {operands_to_promote = [0, 2], use_full_tiles_by_default, use_alloca} : (!op) -> !op
    transform.yield
  }
}

// -----

// A tensor asks for a buffer.
!op = !transform.any_op
func.func @f(%a: tensor<?x3xf32>, %b: tensor<3x4xf32>, %c: tensor<?x4xf32>) -> tensor<?x4xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<?x3xf32>, tensor<3x4xf32>) outs(%c : tensor<?x4xf32>) -> tensor<?x4xf32>
  return %0 : tensor<?x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %in = transform.get_operand %op[0] : (!op) -> !transform.any_value
    %r = transform.structured.promote_tensor to 1 %in : !transform.any_value
    transform.yield
  }
}
