// RUN: --canonicalize
func.func @f(%fixed: memref<4xf32>, %open: memref<?xf32>, %unranked: memref<*xf32>, %i: index) {
  %forgotten = memref.cast %fixed : memref<4xf32> to memref<?xf32>
  %claimed = memref.cast %open : memref<?xf32> to memref<4xf32>
  %ranked = memref.cast %unranked : memref<*xf32> to memref<?xf32>
  %x = memref.load %forgotten[%i] : memref<?xf32>
  memref.store %x, %ranked[%i] : memref<?xf32>
  memref.copy %forgotten, %claimed : memref<?xf32> to memref<4xf32>
  return
}
