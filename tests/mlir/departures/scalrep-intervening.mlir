// RUN: --affine-scalrep
// DIFFERS: scalrep-intervening
func.func @narrower(%a: memref<8xi32>, %wide: vector<4xi32>, %narrow: vector<2xi32>) {
  affine.vector_store %wide, %a[0] : memref<8xi32>, vector<4xi32>
  affine.vector_store %narrow, %a[0] : memref<8xi32>, vector<2xi32>
  return
}
