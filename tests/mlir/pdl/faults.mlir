// RUN: --split-input-file --verify-diagnostics --apply-pdl-patterns
// DIFFERS: the pass is passlab's own. mlir-opt's interpreter makes such rewrites, and then crashes or leaves invalid IR.
pdl.pattern @bad : benefit(1) {
  %x = operand
  %type = type
  %root = operation "math.absf"(%x : !pdl.value) -> (%type : !pdl.type)
  rewrite %root {
    // expected-error@+1 {{creates an invalid op: 'arith.addf' op expected 2 operands, but found 1}}
    %new = operation "arith.addf"(%x : !pdl.value) -> (%type : !pdl.type)
    replace %root with %new
  }
}
func.func @f(%a: f32) -> f32 {
  // expected-note@+1 {{while applying 'bad' to this op}}
  %0 = math.absf %a : f32
  return %0 : f32
}

// -----

pdl.pattern @bad : benefit(1) {
  %x = operand
  %type = type
  %root = operation "arith.extf"(%x : !pdl.value) -> (%type : !pdl.type)
  rewrite %root {
    // expected-error@+1 {{erases a 'arith.extf' that has uses}}
    erase %root
  }
}
func.func @f(%a: f32) -> f64 {
  // expected-note@+1 {{while applying 'bad' to this op}}
  %0 = arith.extf %a : f32 to f64
  %1 = arith.negf %0 : f64
  return %1 : f64
}

// -----

pdl.pattern @bad : benefit(1) {
  %x = operand
  %type = type
  %root = operation "arith.extf"(%x : !pdl.value) -> (%type : !pdl.type)
  rewrite %root {
    // expected-error@+1 {{gives 2 values for the 1 results of 'arith.extf'}}
    replace %root with (%x, %x : !pdl.value, !pdl.value)
  }
}
func.func @f(%a: f32) -> f64 {
  // expected-note@+1 {{while applying 'bad' to this op}}
  %0 = arith.extf %a : f32 to f64
  %1 = arith.negf %0 : f64
  return %1 : f64
}

// -----

pdl.pattern @bad : benefit(1) {
  %x = operand
  %type = type
  %root = operation "arith.extf"(%x : !pdl.value) -> (%type : !pdl.type)
  rewrite %root {
    // expected-error@+1 {{gives a value of another type, which a user refuses}}
    replace %root with (%x : !pdl.value)
  }
}
func.func @f(%a: f32) -> f64 {
  // expected-note@+1 {{while applying 'bad' to this op}}
  %0 = arith.extf %a : f32 to f64
  %1 = arith.negf %0 : f64
  return %1 : f64
}

// -----

pdl.pattern @bad : benefit(1) {
  %x = operand
  %type = type
  %root = operation "arith.extf"(%x : !pdl.value) -> (%type : !pdl.type)
  rewrite %root {
    %own = result 0 of %root
    // expected-error@+1 {{gives a result of an op that is gone by then}}
    replace %root with (%own : !pdl.value)
  }
}
func.func @f(%a: f32) -> f64 {
  // expected-note@+1 {{while applying 'bad' to this op}}
  %0 = arith.extf %a : f32 to f64
  %1 = arith.negf %0 : f64
  return %1 : f64
}

// -----

pdl.pattern @bad : benefit(1) {
  %x = operand
  %type = type
  %root = operation "arith.extf"(%x : !pdl.value) -> (%type : !pdl.type)
  rewrite %root {
    %none = result 3 of %root
    // expected-error@+1 {{uses a handle that stands for nothing in this match}}
    replace %root with (%none : !pdl.value)
  }
}
func.func @f(%a: f32) -> f64 {
  // expected-note@+1 {{while applying 'bad' to this op}}
  %0 = arith.extf %a : f32 to f64
  %1 = arith.negf %0 : f64
  return %1 : f64
}

// -----

pdl.pattern @bad : benefit(1) {
  %x = operand
  %type = type
  %root = operation "arith.extf"(%x : !pdl.value) -> (%type : !pdl.type)
  rewrite %root {
    // expected-error@+1 {{creates 'arith.none', which is not a registered op}}
    %new = operation "arith.none"
  }
}

// -----

pdl.pattern @bad : benefit(1) {
  %x = operand
  %type = type
  %root = operation "arith.extf"(%x : !pdl.value) -> (%type : !pdl.type)
  rewrite %root {
    // expected-note@+2 {{does not implement InferTypeOpInterface}}
    // expected-error@+1 {{must have inferable or constrained result types}}
    %new = operation "arith.truncf"(%x : !pdl.value)
  }
}

// -----

pdl.pattern @bad : benefit(1) {
  %x = operand
  %type = type
  %root = operation "arith.extf"(%x : !pdl.value) -> (%type : !pdl.type)
  // expected-error@+1 {{no native constraint is registered as "isSmall"}}
  apply_native_constraint "isSmall"(%root : !pdl.operation)
  rewrite %root {
    erase %root
  }
}

// -----

// expected-error@+1 {{found no 'pdl.pattern'}}
module {}
