// RUN: --allow-unknown-syntax --split-input-file
// DIFFERS: mlir-opt cannot read these dialects
// Arguments in a header, which both regions have; a type from a use.
func.func @loop(%n: i32) -> i32 {
  %r:2 = acme.while(%i = %n, %sum = %n) : i32, i32
   cond {
    %go = arith.cmpi sgt, %i, %sum : i32
    acme.return %go : i1
  } do {
    %next = arith.addi %i, %sum : i32
    acme.return %next, %sum
  } loc("here")
  return %r#1 : i32
}

// -----
// A graph, a declaration, ops without a prefix, and a dictionary on several lines.
acme.extern @box(in %a: i1, out b: i1)
acme.circuit @ring(in %clk: i1) attributes {
  acme.flag
} {
  acme.always %late {
    sink %clk
    sink %late
  }
  %late = acme.reg %late clock %clk : i1
}

// -----
// Blocks, and a call of a foreign function.
acme.func @jump(%c: i1) {
  acme.branch %c, ^far(%c : i1), ^near
^near:
  cf.br ^far(%c : i1)
^far(%x: i1):
  return
}
func.func @caller(%c: i1) {
  call @jump(%c) : (i1) -> ()
  return
}

// -----
// Aliases in an op and inside a type survive, and the printer's own keep out of their way.
#unused = 1
#map = affine_map<(d0) -> (d0 + 1)>
#bank = #acme.bank<#map>
!cell = !acme.cell<8 $ 2>
func.func @aliases(%m: memref<4x!cell, #acme.shard<#bank>, #acme.l1>, %i: index) -> index {
  acme.touch %m as<!cell>
  %j = affine.apply affine_map<(d0) -> (d0 * 2)>(%i)
  return %j : index
}
