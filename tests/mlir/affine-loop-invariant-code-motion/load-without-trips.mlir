// RUN: --affine-loop-invariant-code-motion
// DIFFERS: hoist-without-trips
// If %n is 0, so may be the size of %m.
func.func @first(%m: memref<?xi32>, %out: memref<?xi32>, %n: index) {
  affine.for %i = 0 to %n {
    %v = affine.load %m[0] : memref<?xi32>
    affine.store %v, %out[%i] : memref<?xi32>
  }
  return
}
