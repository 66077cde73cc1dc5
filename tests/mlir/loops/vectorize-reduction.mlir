// RUN: --affine-super-vectorize="virtual-vector-size=8 vectorize-reductions"
func.func @dot(%a: memref<20xf32>, %start: f32) -> f32 {
  %r = affine.for %i = 0 to 20 iter_args(%so_far = %start) -> f32 {
    %x = affine.load %a[%i] : memref<20xf32>
    %square = arith.mulf %x, %x : f32
    %next = arith.addf %so_far, %square : f32
    affine.yield %next : f32
  }
  return %r : f32
}
func.func @no_reduction(%a: memref<20xf32>, %start: f32) -> f32 {
  %r = affine.for %i = 0 to 20 iter_args(%so_far = %start) -> f32 {
    %x = affine.load %a[%i] : memref<20xf32>
    %next = arith.subf %x, %so_far : f32
    affine.yield %next : f32
  }
  return %r : f32
}
