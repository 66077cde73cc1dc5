// RUN: --lower-vector-mask
// DIFFERS: own-mask-under-mask

func.func @both(%row: vector<4xi8>, %own: vector<4xi1>, %outer: vector<4xi1>, %buffer: memref<?xi8>, %at: index) {
  vector.mask %outer { vector.transfer_write %row, %buffer[%at], %own : vector<4xi8>, memref<?xi8> } : vector<4xi1>
  return
}
