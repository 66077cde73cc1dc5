// RUN: --canonicalize
func.func @f(%x: f32, %outside: memref<memref<f32>>) {
  %dead = memref.alloc() : memref<f32>
  memref.store %x, %dead[] : memref<f32>
  memref.dealloc %dead : memref<f32>
  %escapes = memref.alloc() : memref<f32>
  memref.store %escapes, %outside[] : memref<memref<f32>>
  return
}
