// RUN: --buffer-deallocation-pipeline
func.func @grow(%n: index, %m: index) -> memref<?xf32> {
  %old = memref.alloc(%n) : memref<?xf32>
  %new = memref.realloc %old(%m) : memref<?xf32> to memref<?xf32>
  return %new : memref<?xf32>
}
