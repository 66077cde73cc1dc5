// RUN: --affine-loop-fusion
// DIFFERS: fusion-iterations
func.func private @next_line() -> i32
func.func @reads_all(%out: memref<8xi32>) {
  %lines = memref.alloc() : memref<8xi32>
  affine.for %i = 0 to 8 {
    %x = func.call @next_line() : () -> i32
    affine.store %x, %lines[%i] : memref<8xi32>
  }
  affine.for %j = 0 to 4 {
    %x = affine.load %lines[%j] : memref<8xi32>
    affine.store %x, %out[%j] : memref<8xi32>
  }
  return
}
