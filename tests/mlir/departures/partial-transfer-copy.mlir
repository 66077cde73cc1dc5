// RUN: --transform-interpreter
// DIFFERS: partial-transfer-copy

func.func @f(%m: memref<?x6xf32>, %t: memref<5x?xf32>, %i: index, %x: f32) {
  %v = vector.transfer_read %m[%i, %i], %x : memref<?x6xf32>, vector<2x4xf32>
  vector.transfer_write %v, %t[%i, %i] : vector<2x4xf32>, memref<5x?xf32>
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %ops = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %ops {
      transform.apply_patterns.vector.split_transfer_full_partial split_transfer_strategy = "linalg-copy"
    } : !transform.any_op
    transform.yield
  }
}
