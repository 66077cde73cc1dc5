// RUN: --transform-interpreter --split-input-file
// DIFFERS: of several consumed ops around the spent ones, which one mlir-opt names in its notes varies from run to run
module attributes {transform.with_named_sequence} {
  func.func @a() {
    %unused = arith.constant 1 : i32
    return
  }
  func.func @b() attributes {chosen} {
    %unused = arith.constant 2 : i32
    return
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %inside = transform.structured.match ops{["arith.constant"]} in %root : (!transform.any_op) -> !transform.any_op
    %new = transform.apply_registered_pass "cse" to %functions : (!transform.any_op) -> !transform.any_op
    // The op around the consumed ones is still good, and those inside them are not.
    transform.annotate %root "fine" : !transform.any_op
    transform.annotate %inside "spent" : !transform.any_op
    transform.yield
  }
}
// -----
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %none = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %a = transform.apply_registered_pass "cse" to %none : (!transform.any_op) -> !transform.any_op
    %b = transform.apply_registered_pass "cse" to %none : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
