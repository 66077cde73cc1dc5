// RUN: --canonicalize
// DIFFERS: contradicting-cast
// The two casts stay: one cast from 4 elements to 5 would not verify.
func.func @f(%m: memref<4xf32>) -> memref<5xf32> {
  %open = memref.cast %m : memref<4xf32> to memref<?xf32>
  %wrong = memref.cast %open : memref<?xf32> to memref<5xf32>
  return %wrong : memref<5xf32>
}
