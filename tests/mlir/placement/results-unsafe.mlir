// RUN: --buffer-results-to-out-params=hoist-static-allocs
// DIFFERS: out-param-shared, out-param-realloc
func.func private @either(%c: i1, %x: f32, %y: f32) -> memref<f32> {
  %a = memref.alloc() : memref<f32>
  %b = memref.alloc() : memref<f32>
  memref.store %x, %a[] : memref<f32>
  memref.store %y, %b[] : memref<f32>
  cf.cond_br %c, ^left, ^right
^left:
  return %a : memref<f32>
^right:
  return %b : memref<f32>
}
func.func private @grown(%old: memref<2xf32>) -> memref<4xf32> {
  %new = memref.realloc %old : memref<2xf32> to memref<4xf32>
  return %new : memref<4xf32>
}
