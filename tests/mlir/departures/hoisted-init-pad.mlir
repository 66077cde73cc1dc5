// RUN: --transform-interpreter --check-each
// DIFFERS: hoisted-init-pad
!op = !transform.any_op
func.func @f(%a: tensor<7x5xf32>, %b: tensor<5x2xf32>, %c: tensor<7x2xf32>) -> tensor<7x2xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<7x5xf32>, tensor<5x2xf32>) outs(%c : tensor<7x2xf32>) -> tensor<7x2xf32>
  return %0 : tensor<7x2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %t:3 = transform.structured.tile_using_for %op tile_sizes [4, 0, 3] : (!op) -> (!op, !op, !op)
    %r:3 = transform.structured.pad %t#0 {padding_values = [0.0 : f32, 0.0 : f32, 0.0 : f32], padding_dimensions = [0, 1, 2], copy_back_op = "none"} : (!op) -> (!op, !op, !op)
    %in = transform.get_producer_of_operand %r#0[2] : (!op) -> !op
    transform.apply_licm to %t#2 : !op
    %h = transform.structured.hoist_pad %in by 1 loops : (!op) -> !op
    transform.yield
  }
}
