// RUN: --scf-for-loop-range-folding
func.func @strided(%m: memref<?xf32>, %x: f32, %n: index, %offset: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c12 = arith.constant 12 : index
  scf.for %i = %c0 to %n step %c1 {
    %scaled = arith.muli %i, %c3 : index
    %at = arith.addi %offset, %scaled : index
    memref.store %x, %m[%at] : memref<?xf32>
  }
  return
}
