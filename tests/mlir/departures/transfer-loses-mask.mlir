// RUN: --convert-vector-to-scf=full-unroll
// DIFFERS: transfer-loses-mask

func.func @paint(%colour: vector<2x2xi8>, %on: vector<2x2xi1>, %wall: memref<4x4xi8>) {
  %one = arith.constant 1 : index
  vector.mask %on { vector.transfer_write %colour, %wall[%one, %one] : vector<2x2xi8>, memref<4x4xi8> } : vector<2x2xi1>
  return
}
