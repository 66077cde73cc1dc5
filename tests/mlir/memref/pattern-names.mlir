// RUN: --canonicalize=disable-patterns=SimplifyDeadAlloc<mlir::memref::AllocOp>
// DIFFERS: passlab also takes the name of a pattern without its C++ namespaces

func.func @only_the_heap_buffer_stays(%x: f32) {
  %heap = memref.alloc() : memref<f32>
  %stack = memref.alloca() : memref<f32>
  memref.store %x, %heap[] : memref<f32>
  memref.store %x, %stack[] : memref<f32>
  return
}
