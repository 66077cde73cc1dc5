// RUN: --finalize-memref-to-llvm
memref.global "private" constant @table : memref<2xi32> = dense<[3, 5]>
func.func @buffers(%n: index) -> i32 {
  %table = memref.get_global @table : memref<2xi32>
  %heap = memref.alloc(%n) {alignment = 32} : memref<?x2xi32>
  %stack = memref.alloca() : memref<2xi32>
  memref.copy %table, %stack : memref<2xi32> to memref<2xi32>
  %x = memref.load %stack[%n] : memref<2xi32>
  memref.store %x, %heap[%n, %n] : memref<?x2xi32>
  %old = memref.atomic_rmw addi %x, %stack[%n] : (i32, memref<2xi32>) -> i32
  memref.dealloc %heap : memref<?x2xi32>
  return %old : i32
}
