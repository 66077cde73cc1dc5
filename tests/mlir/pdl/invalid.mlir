// RUN: --split-input-file --verify-diagnostics --allow-unregistered-dialect
pdl.pattern : benefit(1) {
  // expected-error@+1 {{expected a bindable user}}
  %t = type
  %root = operation "a.b"
  rewrite %root with "f"
}

// -----

pdl.pattern : benefit(1) {
  // expected-error@+1 {{expected a bindable user}}
  %op = operation "a.c"
  %unused = result 0 of %op
  %root = operation "a.b"
  rewrite %root with "f"
}

// -----

pdl.pattern : benefit(1) {
  %t = type
  // expected-error@+1 {{expected only one of [`type`, `value`] to be set}}
  %a = attribute : %t = 1
  %root = operation "a.b"
  rewrite %root with "f"
}

// -----

pdl.pattern : benefit(1) {
  %root = operation "a.b"
  rewrite %root {
    // expected-error@+1 {{expected constant value when specified within a `pdl.rewrite`}}
    %a = attribute
  }
}

// -----

pdl.pattern : benefit(1) {
  %root = operation "a.b"
  rewrite %root {
    // expected-error@+1 {{must have an operation name}}
    %new = operation
  }
}

// -----

pdl.pattern : benefit(1) {
  %root = operation "a.b"
  rewrite %root {
    %t = type : i32
    %v = result 0 of %root
    // expected-error@+1 {{expected operand to have element type '!pdl.type', but got '!pdl.value'}}
    %r = range %t, %v : !pdl.type, !pdl.value
  }
}

// -----

pdl.pattern : benefit(1) {
  %root = operation "a.b"
  rewrite %root {
    %v = result 0 of %root
    // expected-error@+1 {{expected no replacement values to be provided}}
    replace %root with (%v : !pdl.value) %root
  }
}

// -----

pdl.pattern : benefit(1) {
  %root = operation "a.b"
  rewrite %root {
    // expected-error@+1 {{expected at least one argument or result}}
    apply_native_rewrite "f"
  }
}

// -----

pdl.pattern : benefit(1) {
  %root = operation "a.b"
  // expected-error@+1 {{returning an operation from a constraint is not supported}}
  %op = apply_native_constraint "f"(%root : !pdl.operation) : !pdl.operation
  rewrite %root with "f"
}

// -----

pdl.pattern : benefit(1) {
  %root = operation "a.b"
  // expected-error@+1 {{expected rewrite region to be non-empty}}
  rewrite %root
}

// -----

pdl.pattern : benefit(1) {
  %root = operation "a.b"
  // expected-error@+1 {{expected rewrite region to be empty when rewrite is external}}
  rewrite %root with "f" {
    erase %root
  }
}

// -----

// expected-error@+1 {{the pattern must contain at least one `pdl.operation`}}
pdl.pattern : benefit(1) {
  rewrite with "f"
}

// -----

// expected-error@+1 {{expected body to terminate with `pdl.rewrite`}}
pdl.pattern : benefit(1) {
  %root = operation "a.b"
  // expected-note@+1 {{see terminator defined here}}
  "a.end"(%root) : (!pdl.operation) -> ()
}

// -----

// expected-error@+1 {{expected only `pdl` operations within the pattern body}}
pdl.pattern : benefit(1) {
  %root = operation "a.b"
  // expected-note@+1 {{see non-`pdl` operation defined here}}
  "a.other"() : () -> ()
  rewrite %root with "f"
}

// -----

// expected-error@+1 {{the operations must form a connected component}}
pdl.pattern : benefit(1) {
  %root = operation "a.b"
  // expected-note@+1 {{see a disconnected value / operation here}}
  %other = operation "a.c"
  rewrite %root with "f"(%other : !pdl.operation)
}

// -----

// expected-error@+1 {{element of pdl.range cannot be another range}}
func.func private @f(!pdl.range<range<value>>)

// -----

// expected-error@+1 {{invalid 'pdl' type: `i32'}}
func.func private @f(!pdl.range<i32>)

// -----

pdl.pattern : benefit(1) {
  %root = operation "a.b"
  // expected-error@+1 {{expected rewrite region to be non-empty}}
  rewrite %root {}
}
