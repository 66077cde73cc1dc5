// RUN: --affine-data-copy-generate
func.func @after_a_load(%a: memref<8xi32>, %b: memref<8xi32>) {
  %x = affine.load %a[0] : memref<8xi32>
  affine.parallel (%i) = (0) to (8) {
    %y = affine.load %b[%i] : memref<8xi32>
    %z = arith.addi %x, %y : i32
    affine.store %z, %b[%i] : memref<8xi32>
  }
  return
}
