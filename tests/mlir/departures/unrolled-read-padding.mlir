// RUN: --convert-vector-to-scf=full-unroll
// DIFFERS: unrolled-read-padding

func.func @layer(%grid: memref<?x2xi8>, %layers: vector<2x2x2xi8>, %pad: i8) -> vector<2x2x2xi8> {
  %zero = arith.constant 0 : index
  %read = vector.transfer_read %grid[%zero, %zero], %pad : memref<?x2xi8>, vector<2x2xi8>
  %new = vector.insert %read, %layers[1] : vector<2x2xi8> into vector<2x2x2xi8>
  return %new : vector<2x2x2xi8>
}
