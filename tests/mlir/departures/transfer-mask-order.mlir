// RUN: --convert-vector-to-scf=full-unroll
// DIFFERS: transfer-mask-order

func.func @turned(%cube: memref<2x5x2xi8>, %on: vector<2x2xi1>, %pad: i8) -> vector<2x2xi8> {
  %zero = arith.constant 0 : index
  %read = vector.transfer_read %cube[%zero, %zero, %zero], %pad, %on {permutation_map = affine_map<(i, j, k) -> (k, i)>} : memref<2x5x2xi8>, vector<2x2xi8>
  return %read : vector<2x2xi8>
}
