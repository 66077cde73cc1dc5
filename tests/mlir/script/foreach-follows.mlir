// RUN: --transform-interpreter
// DIFFERS: mlir-opt goes on with the op that an earlier turn has freed
func.func @twins(%x: i32) -> (i32, i32) {
  %a = arith.muli %x, %x : i32
  %b = arith.muli %x, %x : i32
  return %a, %b : i32, i32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %all = transform.structured.match ops{["arith.muli"]} in %root : (!transform.any_op) -> !transform.any_op
    // The first turn merges the two products, so the second gets the one that stays.
    %seen = transform.foreach %all : !transform.any_op -> !transform.any_op {
    ^bb0(%one: !transform.any_op):
      transform.apply_cse to %f : !transform.any_op
      transform.yield %one : !transform.any_op
    }
    %turns = transform.num_associations %seen : (!transform.any_op) -> !transform.param<i64>
    transform.annotate %seen "turns" = %turns : !transform.any_op, !transform.param<i64>
    transform.yield
  }
}
