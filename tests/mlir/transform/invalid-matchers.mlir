// RUN: --split-input-file --verify-diagnostics
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @f(%h: !op) {
    transform.match.structured %h : !op {
    ^bb0(%x: !op):
      // expected-error @below {{only one of {"reduction_position", "passthrough", "elementwise", "contraction"} is allowed}}
      transform.match.structured.body %x {passthrough, elementwise} : !op
    }
    transform.yield
  }
}

// -----
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @f(%h: !op) {
    transform.match.structured %h : !op {
    ^bb0(%x: !op):
      // expected-error @below {{expects "contraction" to contain two elements}}
      transform.match.structured.body %x {contraction = ["a"]} : !op
    }
    transform.yield
  }
}

// -----
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @f(%h: !op) {
    // expected-error @below {{expects nested operations to implement MatchOpInterface}}
    transform.match.structured %h : !op {
    ^bb0(%x: !op):
      // expected-note @below {{offending operation}}
      %c = transform.structured.generalize %x : (!op) -> !op
    }
    transform.yield
  }
}

// -----
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @f(%h: !op) {
    transform.match.structured %h : !op {
    ^bb0(%x: !op):
      // expected-error @below {{expects either the any/single keyword or the type value handle result type}}
      %c = transform.match.structured.result %x[0] : (!op) -> !op
    }
    transform.yield
  }
}

// -----
!op = !transform.any_op
!value = !transform.any_value
module attributes {transform.with_named_sequence} {
  transform.named_sequence @f(%h: !op) {
    transform.match.structured %h : !op {
    ^bb0(%x: !op):
      // expected-error @below {{cannot bind multiple inputs/inits to the same value}}
      %c = transform.match.structured.input %x[0, 1] : (!op) -> !value
    }
    transform.yield
  }
}

// -----
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @f(%h: !op) {
    transform.match.structured %h : !op {
    ^bb0(%x: !op):
      // expected-error @below {{expected the listed values to be unique}}
      %c = transform.match.structured.dim %x[1, 1] : (!op) -> !transform.param<i64>
    }
    transform.yield
  }
}

// -----
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @f(%h: !op) {
    // expected-error @below {{expects parent op to be 'transform.match.structured'}}
    %w = transform.match.structured.rank %h : (!op) -> !transform.param<i64>
    transform.yield
  }
}
