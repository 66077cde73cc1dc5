// RUN: --transform-interpreter --split-input-file --verify-diagnostics
func.func @f(%a: i32, %b: i32, %c: i64) -> (i32, i32, i64) {
  // expected-remark@+1 {{square}}
  %0 = arith.muli %a, %a : i32
  %1 = arith.muli %a, %b : i32
  // expected-remark@+1 {{square}}
  %2 = arith.muli %c, %c : i64
  return %0, %1, %2 : i32, i32, i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    transform.with_pdl_patterns %root : !transform.any_op {
    ^bb0(%scope: !transform.any_op):
      pdl.pattern @square : benefit(1) {
        %x = operand
        %type = type
        %op = operation "arith.muli"(%x, %x : !pdl.value, !pdl.value) -> (%type : !pdl.type)
        rewrite %op with "transform.dialect"
      }
      sequence %scope : !transform.any_op failures(propagate) {
      ^bb0(%all: !transform.any_op):
        %squares = pdl_match @square in %all : (!transform.any_op) -> !pdl.operation
        transform.debug.emit_remark_at %squares, "square" : !pdl.operation
        transform.annotate %squares "found" : !pdl.operation
      }
    }
    transform.yield
  }
}

// -----

// expected-error@+1 {{expects at least one non-pattern op}}
transform.with_pdl_patterns {
^bb0(%scope: !transform.any_op):
}

// -----

// expected-error@+1 {{expects only pattern and top-level transform ops in its body}}
transform.with_pdl_patterns {
^bb0(%scope: !transform.any_op):
  // expected-note@+1 {{offending op}}
  %0 = pdl_match @none in %scope : (!transform.any_op) -> !transform.any_op
}

// -----

// expected-error@+1 {{expects only one non-pattern op in its body}}
transform.with_pdl_patterns {
^bb0(%scope: !transform.any_op):
  // expected-note@+1 {{first non-pattern op}}
  sequence %scope : !transform.any_op failures(propagate) {
  ^bb0(%all: !transform.any_op):
  }
  // expected-note@+1 {{second non-pattern op}}
  sequence %scope : !transform.any_op failures(propagate) {
  ^bb0(%all: !transform.any_op):
  }
}
