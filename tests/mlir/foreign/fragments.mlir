// RUN: --wrap-fragment --allow-unknown-syntax --split-input-file --canonicalize
// DIFFERS: mlir-opt has no such flag
%zero = arith.constant 0 : i32
%sum = arith.addi %x, %zero : i32 // What nothing uses is returned.
%low, %high = arith.mului_extended %sum, %y : i32
memref.store %low, %buffer[%i] : memref<?xi32>

// -----

#twice = affine_map<(d0) -> (d0 * 2)>
func.func private @g(index) -> (f32, f32)
%j = affine.apply #twice(%i)
func.func private @h()
%pair:2 = call @g(%j) : (index) -> (f32, f32)

// -----

  %a = acme.mix %p, %q {axis = 1} : f32
  %b = arith.addf %a, %q : f32
  return %b, %b : f32, f32

// -----

// A whole function is no fragment.
func.func @f() -> i32 {
  return %missing : i32
}
