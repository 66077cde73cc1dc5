// RUN: --allow-unknown-syntax --split-input-file --verify-diagnostics
// DIFFERS: mlir-opt cannot read these dialects
func.func @undeclared() {
  // expected-error @below {{use of undeclared SSA value name}}
  acme.use %typo : i32
  return
}

// -----
func.func @misspelt(%x: i32) {
  // expected-error @below {{custom op 'arith.addd' is unknown}}
  %0 = arith.addd %x, %x : i32
  return
}

// -----
func.func @two_types() {
  // expected-note @below {{prior use here}}
  %0 = acme.make
  %1 = arith.addi %0, %0 : i32
  // expected-error @below {{expects different type than prior uses}}
  %2 = arith.addf %0, %0 : f32
  return
}

// -----
// expected-error @below {{this bracket of 'acme.open' is never closed}}
acme.open (1, 2
