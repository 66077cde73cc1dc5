// RUN: --promote-buffers-to-stack
// DIFFERS: promote-freed-buffer
func.func @f() {
  %buffer = memref.alloc() : memref<2xf32>
  %view = memref.cast %buffer : memref<2xf32> to memref<?xf32>
  memref.dealloc %view : memref<?xf32>
  return
}
