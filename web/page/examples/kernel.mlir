// The outer loop goes to the blocks of a GPU, the
// inner one to their threads, and the body becomes
// a kernel. "Run" gives the same answer at each step.
func.func @scale(%m: memref<4x8xf32>, %by: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  scf.parallel (%i) = (%c0) to (%c4) step (%c1) {
    scf.parallel (%j) = (%c0) to (%c8) step (%c1) {
      %x = memref.load %m[%i, %j] : memref<4x8xf32>
      %y = arith.mulf %x, %by : f32
      memref.store %y, %m[%i, %j] : memref<4x8xf32>
    }
  }
  return
}
