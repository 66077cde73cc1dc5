// RUN: --split-input-file --verify-diagnostics
!op = !transform.any_op
!value = !transform.any_value
module attributes {transform.with_named_sequence} {
  transform.named_sequence @f(%h: !op) {
    // expected-error @below {{mismatching type interfaces for operand and matcher argument #0 of matcher @value}}
    %a = transform.foreach_match in %h @value -> @one : (!op) -> !op
    transform.yield
  }
  // expected-note @below {{symbol declaration}}
  transform.named_sequence @value(%a: !value {transform.readonly}) -> !op
  transform.named_sequence @one(%a: !op {transform.readonly})
}

// -----
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @f(%h: !op) {
    // expected-error @below {{does not expect matcher symbol to consume its operand #0}}
    %a = transform.foreach_match in %h @eats -> @one : (!op) -> !op
    transform.yield
  }
  // expected-note @below {{symbol declaration}}
  transform.named_sequence @eats(%a: !op {transform.consumed}) -> !op
  transform.named_sequence @one(%a: !op {transform.readonly})
}

// -----
!op = !transform.any_op
!value = !transform.any_value
module attributes {transform.with_named_sequence} {
  transform.named_sequence @f(%h: !op) {
    // expected-error @below {{mismatching type interfaces for matcher result and action argument #0of matcher}}
    %a = transform.foreach_match in %h @gives_value -> @one : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @gives_value(%a: !op {transform.readonly}) -> !value
  transform.named_sequence @one(%a: !op {transform.readonly})
}

// -----
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @f(%h: !op) {
    // expected-error @below {{the number of action results (1) for @same doesn't match the number of extra op results}}
    %a = transform.foreach_match in %h @same -> @same : (!op) -> !op
    transform.yield
  }
  // expected-note @below {{symbol declaration}}
  transform.named_sequence @same(%a: !op {transform.readonly}) -> !op
}

// -----
!op = !transform.any_op
!value = !transform.any_value
module attributes {transform.with_named_sequence} {
  transform.named_sequence @f(%h: !op) {
    // expected-error @below {{mismatching type interfaces for action result #0 of action @same and op result}}
    %a, %b = transform.foreach_match in %h @same -> @same : (!op) -> (!op, !value)
    transform.yield
  }
  // expected-note @below {{symbol declaration}}
  transform.named_sequence @same(%a: !op {transform.readonly}) -> !op
}

// -----
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @f(%h: !op) {
    // expected-error @below {{unresolved matcher symbol @none}}
    %a = transform.foreach_match in %h @none -> @one : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @one(%a: !op {transform.readonly})
}

// -----
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @f(%h: !op) {
    // expected-error @below {{unresolved action symbol @none}}
    %a = transform.foreach_match in %h @same -> @none : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @same(%a: !op {transform.readonly}) -> !op
}

// -----
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @f(%h: !op) {
    // expected-error @below {{mismatching number of matcher results and action arguments between @one (0) and @one (1)}}
    %a = transform.foreach_match in %h @one -> @one : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @one(%a: !op {transform.readonly})
}

// -----
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @f(%h: !op) {
    // expected-error @below {{expected the matcher argument to be marked readonly}}
    %a = transform.collect_matching @eats in %h : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @eats(%a: !op {transform.consumed}) -> !op
}

// -----
!op = !transform.any_op
!value = !transform.any_value
module attributes {transform.with_named_sequence} {
  transform.named_sequence @f(%h: !op) {
    // expected-error @below {{mismatching type interfaces for matcher result and op result #0}}
    %a = transform.collect_matching @gives_value in %h : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @gives_value(%a: !op {transform.readonly}) -> !value
}

// -----
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @f(%h: !op) {
    // expected-error @below {{expected the matcher to yield as many values as op has results (1), got 0}}
    %a = transform.collect_matching @one in %h : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @one(%a: !op {transform.readonly})
}
