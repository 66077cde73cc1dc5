// RUN: --remove-dead-values
// The counter of a loop that has an effect is live, so the unused load stays. The unused product goes.
func.func @fill(%cells: memref<8xi32>, %value: i32) {
  affine.for %i = 0 to 8 {
    affine.store %value, %cells[0] : memref<8xi32>
    %read = affine.load %cells[%i] : memref<8xi32>
    %square = arith.muli %value, %value : i32
  }
  return
}
