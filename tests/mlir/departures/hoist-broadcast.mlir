// RUN: --transform-interpreter
// DIFFERS: hoist-broadcast

func.func @runs(%v: vector<2x4xf32>) -> vector<2x4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %pad = arith.constant 0.0 : f32
  %r = scf.for %k = %c0 to %c4 step %c1 iter_args(%all = %v) -> vector<2x4xf32> {
    %row = vector.extract %all[1] : vector<4xf32> from vector<2x4xf32>
    %new = arith.mulf %row, %row : vector<4xf32>
    %again = vector.broadcast %new : vector<4xf32> to vector<2x4xf32>
    scf.yield %again : vector<2x4xf32>
  }
  return %r : vector<2x4xf32>
}

func.func @f(%v: vector<2x4xf32>, %n: index) -> vector<2x4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %pad = arith.constant 0.0 : f32
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%all = %v) -> vector<2x4xf32> {
    %row = vector.extract %all[1] : vector<4xf32> from vector<2x4xf32>
    %new = arith.mulf %row, %row : vector<4xf32>
    %again = vector.broadcast %new : vector<4xf32> to vector<2x4xf32>
    scf.yield %again : vector<2x4xf32>
  }
  return %r : vector<2x4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %ops = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %new = transform.structured.hoist_redundant_vector_broadcasts %ops : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
