// RUN: --transform-interpreter

func.func @inclusive(%a: vector<2x3xf32>, %b: vector<2xf32>) -> vector<2x3xf32> {
  %r, %total = vector.scan <mul>, %a, %b {inclusive = true, reduction_dim = 1} : vector<2x3xf32>, vector<2xf32>
  return %r : vector<2x3xf32>
}

func.func @exclusive(%a: vector<3xi32>, %b: vector<i32>) -> vector<i32> {
  %all, %r = vector.scan <add>, %a, %b {inclusive = false, reduction_dim = 0} : vector<3xi32>, vector<i32>
  return %r : vector<i32>
}

func.func @interleave(%a: vector<3xf32>, %b: vector<3xf32>) -> vector<6xf32> {
  %r = vector.interleave %a, %b : vector<3xf32> -> vector<6xf32>
  return %r : vector<6xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %ops = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %ops {
      transform.apply_patterns.vector.lower_scan
      transform.apply_patterns.vector.interleave_to_shuffle
    } : !transform.any_op
    transform.yield
  }
}
