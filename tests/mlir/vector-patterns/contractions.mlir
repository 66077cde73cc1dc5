// RUN: --transform-interpreter --split-input-file

func.func @f(%a: vector<2x4xf32>, %b: vector<4x3xf32>, %c: vector<3x2xf32>) -> vector<3x2xf32> {
  %t = vector.transpose %c, [1, 0] : vector<3x2xf32> to vector<2x3xf32>
  %s = vector.contract {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"]} %a, %b, %t : vector<2x4xf32>, vector<4x3xf32> into vector<2x3xf32>
  %r = vector.transpose %s, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
  return %r : vector<3x2xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %ops = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %ops {
      transform.apply_patterns.vector.reduction_to_contract
    } : !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%a: vector<2xf32>, %b: vector<3xf32>) -> vector<2x3xf32> {
  %rows = vector.broadcast %a : vector<2xf32> to vector<3x2xf32>
  %x = vector.transpose %rows, [1, 0] : vector<3x2xf32> to vector<2x3xf32>
  %y = vector.broadcast %b : vector<3xf32> to vector<2x3xf32>
  %r = arith.mulf %y, %x : vector<2x3xf32>
  return %r : vector<2x3xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %ops = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %ops {
      transform.apply_patterns.vector.elementwise_to_vector
    } : !transform.any_op
    transform.yield
  }
}
