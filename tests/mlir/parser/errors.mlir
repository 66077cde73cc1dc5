// RUN: --allow-unregistered-dialect --split-input-file --verify-diagnostics
// DIFFERS: mlir-opt takes a negative array length, and a name that it cannot print
// expected-error @below {{use of undeclared SSA value name}}
"t.use"(%nothing) : (i8) -> ()

// -----

// expected-note @below {{prior use here}}
%byte = "t.define"() : () -> i8
// expected-error @below {{use of value '%byte' expects different type than prior uses: 'i1' vs 'i8'}}
"t.use"(%byte) : (i1) -> ()

// -----

// expected-error @below {{operation defines 2 results but was provided 1 to bind}}
%one = "t.define"() : () -> (i8, i8)

// -----

func.func @f() {
  // expected-error @below {{reference to an undefined block}}
  cf.br ^nowhere
}

// -----

%outside = "t.define"() : () -> i8
// expected-note @below {{required by region isolation constraints}}
func.func @f() {
  // expected-error @below {{using value defined outside the region}}
  "t.use"(%outside) : (i8) -> ()
  return
}

// -----

// expected-error @below {{integer constant out of range for attribute}}
"t.op"() {big = 128 : si8} : () -> ()

// -----

// expected-error @below {{inferred shape of elements literal ([2]) does not match type ([3])}}
"t.op"() {short = dense<[1, 2]> : tensor<3xi8>} : () -> ()

// -----

func.func @f(%t: tensor<4xi8>, %i: index) {
  // expected-error @below {{invalid kind of type specified: expected builtin.memref, but found 'tensor<4xi8>'}}
  %0 = memref.load %t[%i] : tensor<4xi8>
  return
}

// -----

// expected-error @below {{Invalid attribute `value` in property conversion: unit}}
%0 = "arith.constant"() <{value}> : () -> i8

// -----

// expected-error @below {{expected '{' in attribute dictionary}}
func.func private @f() attributes

// -----

// expected-error @below {{invalid kind of attribute specified}}
%0 = arith.constant [1]

// -----

func.func @f(%t: tensor<4xi8>) {
  // expected-error @below {{'func.func' op requires one region}}
  %0 = linalg.map { func.func } ins(%t : tensor<4xi8>) outs(%t : tensor<4xi8>)
  return
}

// -----

// expected-error @below {{array length cannot be negative}}
!backwards = !llvm.array<-1 x i8>

// -----

// expected-error @below {{parsed 2 elements, but type ('tensor<2xcomplex<i8>>') expected 4 elements}}
#halves = dense<[1, 2]> : tensor<2xcomplex<i8>>

// -----

// expected-error @below {{unsupported memory space Attribute}}
!foreign = memref<i8, #t.space>

// -----

"t.branch"() ({
  // expected-error @below {{operand #0 does not dominate this use}}
  "t.use"(%cousin) : (i8) -> ()
}, {
  // expected-note @below {{operand defined here (op is neither in a parent nor in a child region)}}
  %cousin = "t.define"() : () -> i8
}) : () -> ()

// -----

// expected-error @below {{a name cannot end in '-'}}
!name = !demo.word-
