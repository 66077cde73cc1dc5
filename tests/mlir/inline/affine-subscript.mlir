// RUN: --inline
// DIFFERS: inline-affine-subscript
func.func private @get(%m: memref<8xi32>, %i: index) -> i32 {
  %v = affine.load %m[%i] : memref<8xi32>
  return %v : i32
}
func.func @f(%m: memref<8xi32>, %at: memref<8xindex>) {
  affine.for %i = 0 to 8 {
    %j = affine.load %at[%i] : memref<8xindex>
    %v = func.call @get(%m, %j) : (memref<8xi32>, index) -> i32
    affine.store %v, %m[%i] : memref<8xi32>
  }
  return
}
