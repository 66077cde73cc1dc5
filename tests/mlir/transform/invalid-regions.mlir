// RUN: --split-input-file --verify-diagnostics
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @f(%h: !op) {
    // expected-error @below {{expects terminator operands to have the same type as results of the operation}}
    %r = transform.alternatives %h : !op -> !op {
    ^bb0(%x: !op):
      // expected-note @below {{terminator}}
      transform.yield
    }
    transform.yield
  }
}

// -----
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @f(%h: !op) {
    // expected-error @below {{expects the entry block to have at least one argument}}
    transform.alternatives %h : !op {
    ^bb0:
      transform.yield
    }
    transform.yield
  }
}

// -----
!op = !transform.any_op
!value = !transform.any_value
module attributes {transform.with_named_sequence} {
  transform.named_sequence @f(%h: !op) {
    // expected-error @below {{expects the first entry block argument to be of type implementing}}
    transform.alternatives %h : !op {
    ^bb0(%x: !value):
      transform.yield
    }
    transform.yield
  }
}

// -----
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @f(%h: !op) {
    // expected-note @below {{region branch point}}
    // expected-error @below {{along control flow edge from parent to Region #1: region branch point has 1 operands, but}}
    transform.alternatives %h : !op {
    ^bb0(%x: !op):
      transform.yield
    }, {
    ^bb0:
      transform.yield
    }
    transform.yield
  }
}

// -----
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @f(%h: !op) {
    // expected-note @below {{argument #1 does not}}
    // expected-error @below {{expects trailing entry block arguments to be of type implementing}}
    transform.alternatives %h : !op {
    ^bb0(%x: !op, %y: i32):
      transform.yield
    }
    transform.yield
  }
}

// -----
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @f(%h: !op) {
    // expected-note @below {{region branch point}}
    // expected-error @below {{along control flow edge from parent to Region #0: region branch point has 1 operands, but}}
    transform.sequence %h : !op failures(propagate) {
    ^bb0(%x: !op, %y: !op):
    }
    transform.yield
  }
}

// -----
!op = !transform.any_op
!value = !transform.any_value
module attributes {transform.with_named_sequence} {
  transform.named_sequence @f(%h: !op, %v: !value) {
    // expected-note @below {{region branch point}}
    // expected-error @below {{along control flow edge from parent to Region #0: successor operand type #1}}
    transform.sequence %h, %v : (!op, !value) failures(propagate) {
    ^bb0(%x: !op, %y: !op):
    }
    transform.yield
  }
}

// -----
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @f(%h: !op) {
    // expected-error @below {{expected children ops to implement TransformOpInterface}}
    transform.sequence %h : !op failures(propagate) {
    ^bb0(%x: !op):
      // expected-note @below {{op without interface}}
      %c = arith.constant 1 : i32
    }
    transform.yield
  }
}

// -----
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @f(%h: !op) {
    // expected-error @below {{expected pattern children ops to implement ConversionPatternDescriptorOpInterface}}
    transform.apply_conversion_patterns to %h {
      // expected-note @below {{op without interface}}
      transform.apply_patterns.canonicalization
    } : !op
    transform.yield
  }
}

// -----
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @f(%h: !op) {
    // expected-error @below {{expected exactly one op in default type converter region}}
    transform.apply_conversion_patterns to %h {
    } with type_converter {
    } : !op
    transform.yield
  }
}

// -----
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @f(%h: !op) {
    // expected-error @below {{expected default converter child op to implement TypeConverterBuilderOpInterface}}
    transform.apply_conversion_patterns to %h {
    } with type_converter {
      // expected-note @below {{op without interface}}
      transform.apply_patterns.canonicalization
    } : !op
    transform.yield
  }
}

// -----
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @f(%h: !op) {
    transform.apply_conversion_patterns to %h {
      // expected-error @below {{unknown dialect or dialect not loaded: nothing}}
      transform.apply_conversion_patterns.dialect_to_llvm "nothing"
    } : !op
    transform.yield
  }
}

// -----
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @f(%h: !op) {
    transform.apply_conversion_patterns to %h {
      // expected-error @below {{dialect does not implement ConvertToLLVMPatternInterface or extension was not loaded:}}
      transform.apply_conversion_patterns.dialect_to_llvm "transform"
    } : !op
    transform.yield
  }
}

// -----
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @f(%h: !op) {
    // expected-error @below {{expected children ops to implement TypeConverterBuilderOpInterface}}
    %a = transform.func.cast_and_call @f before %h {
      // expected-note @below {{op without interface}}
      transform.apply_patterns.canonicalization
    } : (!op) -> !op
    transform.yield
  }
}

// -----
module attributes {transform.with_named_sequence} {
  transform.named_sequence @f() {
    // expected-error @below {{symbol's parent must have the SymbolTable trait}}
    transform.named_sequence @inner() {
      transform.yield
    }
    transform.yield
  }
}
