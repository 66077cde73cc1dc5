// RUN: --transform-interpreter
module attributes {transform.with_named_sequence} {
  func.func @f(%a: tensor<4x6xf32>, %b: tensor<6x2xf32>, %c: tensor<4x2xf32>) -> tensor<4x2xf32> {
    %0 = linalg.matmul ins(%a, %b : tensor<4x6xf32>, tensor<6x2xf32>) outs(%c : tensor<4x2xf32>) -> tensor<4x2xf32>
    %1 = linalg.exp ins(%0 : tensor<4x2xf32>) outs(%c : tensor<4x2xf32>) -> tensor<4x2xf32>
    return %1 : tensor<4x2xf32>
  }
  transform.named_sequence @is_product(%op: !transform.any_op {transform.readonly})
      -> (!transform.any_op, !transform.param<i64>) {
    %user, %depth = transform.match.structured %op : (!transform.any_op) -> (!transform.any_op, !transform.param<i64>) {
    ^bb0(%it: !transform.any_op):
      %rank = transform.match.structured.rank %it : (!transform.any_op) -> !transform.param<i64>
      %three = transform.param.constant 3 : i64 -> !transform.param<i64>
      transform.match.param.cmpi eq %rank, %three : !transform.param<i64>
      transform.match.structured.input %it[all] {projected_permutation} : !transform.any_op
      transform.match.structured.body %it {contraction = ["arith.mulf", "arith.addf"]} : !transform.any_op
      %size = transform.match.structured.dim %it[-1] {reduction} : (!transform.any_op) -> !transform.param<i64>
      %next = transform.match.structured.result %it[0] {single} : (!transform.any_op) -> !transform.any_op
      transform.match.structured.yield %next, %size : !transform.any_op, !transform.param<i64>
    }
    transform.yield %user, %depth : !transform.any_op, !transform.param<i64>
  }
  transform.named_sequence @mark(%user: !transform.any_op {transform.readonly}, %depth: !transform.param<i64> {transform.readonly}) {
    transform.annotate %user "after_depth" = %depth : !transform.any_op, !transform.param<i64>
    %input = transform.get_operand %user[0] : (!transform.any_op) -> !transform.any_value
    %type = transform.get_type elemental %input : (!transform.any_value) -> !transform.any_param
    %maker = transform.get_defining_op %input : (!transform.any_value) -> !transform.any_op
    transform.annotate %maker "element" = %type : !transform.any_op, !transform.any_param
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.consumed}) {
    %same = transform.foreach_match in %root @is_product -> @mark : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
