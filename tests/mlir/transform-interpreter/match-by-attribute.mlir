// RUN: --transform-interpreter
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
    %b = transform.structured.match attributes {chosen} in %root : (!transform.any_op) -> !transform.any_op
    %new = transform.apply_registered_pass "cse" to %b : (!transform.any_op) -> !transform.any_op
    transform.annotate %new "tidy" : !transform.any_op
    transform.yield
  }
}
