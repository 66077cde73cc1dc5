// RUN: --split-input-file --verify-diagnostics --allow-unregistered-dialect
func.func @use_ahead_of_definition(%x: i32) {
  // expected-error @below {{operand #0 does not dominate this use}}
  %early = arith.addi %late, %x : i32
  // expected-note @below {{operand defined here (op in the same block)}}
  %late = arith.addi %x, %x : i32
  return
}

// -----

func.func @use_from_one_arm(%flag: i1, %x: i32) -> i32 {
  cf.cond_br %flag, ^arm, ^join
^arm:
  // expected-note @below {{operand defined here (op in the same region)}}
  %sum = arith.addi %x, %x : i32
  cf.br ^join
^join:
  // expected-error @below {{operand #0 does not dominate this use}}
  return %sum : i32
}

// -----

// A graph region has no order.
%early = "some.op"(%late) : (i32) -> i32
%late = "some.op"(%early) : (i32) -> i32

// -----

func.func @no_terminator(%x: i32) {
  // expected-error @below {{block with no terminator, has %0 = "arith.addi"}}
  %sum = arith.addi %x, %x : i32
}

// -----

// expected-note @below {{see existing symbol definition here}}
func.func private @twice()
// expected-error @below {{redefinition of symbol named 'twice'}}
func.func private @twice()

// -----

func.func @too_few_operands(%x: i32) {
  // expected-error @below {{'arith.addi' op expected 2 operands, but found 1}}
  %sum = "arith.addi"(%x) : (i32) -> i32
  return
}
