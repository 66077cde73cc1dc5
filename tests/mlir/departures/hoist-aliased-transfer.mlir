// RUN: --transform-interpreter
// DIFFERS: hoist-aliased-transfer

func.func @f(%a: memref<8xf32>, %out: memref<8xf32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %pad = arith.constant 0.0 : f32
  scf.for %k = %c0 to %c4 step %c1 {
    %row = vector.transfer_read %a[%k], %pad : memref<8xf32>, vector<4xf32>
    %sum = vector.transfer_read %out[%c4], %pad {in_bounds = [true]} : memref<8xf32>, vector<4xf32>
    %new = arith.addf %sum, %row : vector<4xf32>
    vector.transfer_write %new, %out[%c4] {in_bounds = [true]} : vector<4xf32>, memref<8xf32>
  }
  return
}

func.func @caller(%m: memref<8xf32>, %n: index) {
  call @f(%m, %m, %n) : (memref<8xf32>, memref<8xf32>, index) -> ()
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %ops = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %new = transform.structured.hoist_redundant_vector_transfers %ops : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
