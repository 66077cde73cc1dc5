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
  transform.named_sequence @tidy(%f: !transform.any_op {transform.consumed}) -> !transform.any_op {
    %new = transform.apply_registered_pass "canonicalize" to %f : (!transform.any_op) -> !transform.any_op
    transform.yield %new : !transform.any_op
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %all = transform.foreach %functions : !transform.any_op -> !transform.any_op {
    ^bb0(%one: !transform.any_op):
      %new = transform.include @tidy failures(propagate) (%one) : (!transform.any_op) -> !transform.any_op
      transform.yield %new : !transform.any_op
    }
    transform.print %all {name = "tidied", skip_regions} : !transform.any_op
    transform.yield
  }
}
