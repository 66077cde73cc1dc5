func.func @good(%a: i32, %b: f32) {
  "flow.none"() : () -> ()
  "flow.maybe"(%a, %a) : (i32, i32) -> ()
  "flow.maybe"(%a, %b, %a) : (i32, f32, i32) -> ()
  "flow.many"(%a) : (i32) -> ()
  %0:2 = "flow.many"(%a, %b, %b) : (i32, f32, f32) -> (f32, f32)
  "flow.split"(%a, %a, %b, %a) {operandSegmentSizes = array<i32: 2, 1, 1>} : (i32, i32, f32, i32) -> ()
  "flow.split"(%a) {operandSegmentSizes = array<i32: 0, 0, 1>} : (i32) -> ()
  %1:2 = "flow.fork"() {resultSegmentSizes = array<i32: 1, 1>} : () -> (i32, f32)
  "flow.scope"(%b) ({
  ^entry(%c: f32):
    llvm.unreachable
  }, {
    llvm.br ^next
  ^next:
    llvm.unreachable
  }, {}) : (f32) -> ()
  return
}

// -----

func.func @f(%a: i32, %b: f32) {
  // expected-error@+1 {{op expects exactly 0 operands, but got 1}}
  "flow.none"(%a) : (i32) -> ()
  return
}

// -----

func.func @f(%a: i32, %b: f32) {
  // expected-error@+1 {{op expects exactly 0 results, but got 1}}
  "flow.none"() : () -> i32
  return
}

// -----

func.func @f(%a: i32, %b: f32) {
  // expected-error@+1 {{op expects at least 2 operands, but got 1}}
  "flow.maybe"(%a) : (i32) -> ()
  return
}

// -----

func.func @f(%a: i32, %b: f32) {
  // expected-error@+1 {{op expects at most 3 operands, but got 4}}
  "flow.maybe"(%a, %b, %b, %a) : (i32, f32, f32, i32) -> ()
  return
}

// -----

func.func @f(%a: i32, %b: f32) {
  // expected-error@+1 {{expected 'i32' but got 'f32'}}
  "flow.maybe"(%a, %b) : (i32, f32) -> ()
  return
}

// -----

func.func @f(%a: i32, %b: f32) {
  // expected-error@+1 {{expected 'f32' but got 'i32'}}
  "flow.many"(%a, %b, %a) : (i32, f32, i32) -> ()
  return
}

// -----

func.func @f(%a: i32, %b: f32) {
  // expected-error@+1 {{'operandSegmentSizes' attribute is expected but not provided}}
  "flow.split"(%a) : (i32) -> ()
  return
}

// -----

func.func @f(%a: i32, %b: f32) {
  // expected-error@+1 {{'operandSegmentSizes' attribute is expected to be a dense i32 array}}
  "flow.split"(%a) {operandSegmentSizes = [0, 0, 1]} : (i32) -> ()
  return
}

// -----

func.func @f(%a: i32, %b: f32) {
  // expected-error@+1 {{for specifying operand segments must have 3 elements, but got 2}}
  "flow.split"(%a) {operandSegmentSizes = array<i32: 0, 1>} : (i32) -> ()
  return
}

// -----

func.func @f(%a: i32, %b: f32) {
  // expected-error@+1 {{for specifying operand segments must have non-negative values}}
  "flow.split"(%a) {operandSegmentSizes = array<i32: -1, 1, 1>} : (i32) -> ()
  return
}

// -----

func.func @f(%a: i32, %b: f32) {
  // expected-error@+1 {{element 1 in 'operandSegmentSizes' attribute must be equal to 0 or 1}}
  "flow.split"(%b, %b, %a) {operandSegmentSizes = array<i32: 0, 2, 1>} : (f32, f32, i32) -> ()
  return
}

// -----

func.func @f(%a: i32, %b: f32) {
  // expected-error@+1 {{element 2 in 'operandSegmentSizes' attribute must be equal to 1}}
  "flow.split"() {operandSegmentSizes = array<i32: 0, 0, 0>} : () -> ()
  return
}

// -----

func.func @f(%a: i32, %b: f32) {
  // expected-error@+1 {{sum of elements in 'operandSegmentSizes' attribute must be equal to the number of operands}}
  "flow.split"(%a) {operandSegmentSizes = array<i32: 1, 0, 1>} : (i32) -> ()
  return
}

// -----

func.func @f(%a: i32, %b: f32) {
  // expected-error@+1 {{'resultSegmentSizes' attribute is expected but not provided}}
  "flow.fork"() : () -> ()
  return
}

// -----

func.func @f(%a: i32, %b: f32) {
  // expected-error@+1 {{unexpected number of regions: expected 3 but got 0}}
  "flow.scope"(%a) : (i32) -> ()
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error@+1 {{expected region 0 to have 1 arguments but got 0}}
  "flow.scope"(%a) ({}, {}, {}) : (i32) -> ()
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error@+1 {{expected region 1 to have 2 block(s) but got 0}}
  "flow.scope"(%a) ({ ^entry(%c: i32): llvm.unreachable }, {}, {}) : (i32) -> ()
  return
}

// -----

func.func @f(%a: i32) {
  // expected-note@+1 {{see the operation}}
  "flow.scope"(%a) ({
  // expected-error@+1 {{expected 'i32' but got 'f32'}}
  ^entry(%c: f32):
    llvm.unreachable
  }, {}, {}) : (i32) -> ()
  return
}

// -----

func.func @f() {
  // expected-error@+1 {{successors in non-terminator}}
  "flow.none"()[^next] : () -> ()
^next:
  return
}
