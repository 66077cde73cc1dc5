// RUN: --affine-loop-fusion
// DIFFERS: fusion-interchange
func.func private @show(index, index)
func.func @in_order(%row: memref<6xi32>, %k: i32) {
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 6 {
      affine.store %k, %row[%j] : memref<6xi32>
      func.call @show(%i, %j) : (index, index) -> ()
    }
  }
  affine.for %i = 0 to 4 {
  }
  return
}
