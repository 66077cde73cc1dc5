// RUN: --transform-interpreter --verify-diagnostics
// DIFFERS: mlir-opt gives the same error, but then goes on as if the pattern had matched nothing.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    transform.with_pdl_patterns %root : !transform.any_op {
    ^bb0(%scope: !transform.any_op):
      sequence %scope : !transform.any_op failures(propagate) {
      ^bb0(%all: !transform.any_op):
        // expected-error@+1 {{could not find pattern '@none'}}
        %0 = pdl_match @none in %all : (!transform.any_op) -> !transform.any_op
        print %0 : !transform.any_op
      }
    }
    transform.yield
  }
}
