// RUN: --transform-interpreter
// DIFFERS: hoist-padded-transfer

func.func @f(%a: memref<6xf32>, %out: memref<6xf32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %pad = arith.constant 0.0 : f32
  scf.for %k = %c0 to %c4 step %c1 {
    %row = vector.transfer_read %a[%k], %pad : memref<6xf32>, vector<4xf32>
    %sum = vector.transfer_read %out[%c4], %pad : memref<6xf32>, vector<4xf32>
    %new = vector.shuffle %sum, %row [1, 2, 4, 5] : vector<4xf32>, vector<4xf32>
    vector.transfer_write %new, %out[%c4] : vector<4xf32>, memref<6xf32>
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %ops = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %new = transform.structured.hoist_redundant_vector_transfers %ops : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
