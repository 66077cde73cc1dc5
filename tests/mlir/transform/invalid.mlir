// RUN: --split-input-file --verify-diagnostics
// expected-note @below {{symbol table operation}}
module {
  // expected-error @below {{expects the parent symbol table to have the 'transform.with_named_sequence' attribute}}
  transform.named_sequence @homeless() { transform.yield }
}

// -----
module attributes {transform.with_named_sequence} {
  // expected-error @below {{recursion not allowed in named sequences}}
  transform.named_sequence @again() {
    transform.include @again failures(propagate) () : () -> ()
    transform.yield
  }
}

// -----
module attributes {transform.with_named_sequence} {
  // expected-error @below {{argument #0 is consumed in the body but is not marked as such}}
  transform.named_sequence @greedy(%op: !transform.any_op {transform.readonly}) {
    %new = transform.apply_registered_pass "cse" to %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----
// expected-error @below {{block argument #0 has more than one potential consumer}}
transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  // expected-note @below {{used here as operand #0}}
  %a = transform.apply_registered_pass "cse" to %op : (!transform.any_op) -> !transform.any_op
  // expected-note @below {{used here as operand #0}}
  %b = transform.apply_registered_pass "cse" to %op : (!transform.any_op) -> !transform.any_op
}
