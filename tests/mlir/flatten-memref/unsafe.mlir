// RUN: --flatten-memref --mlir-print-local-scope
// DIFFERS: flatten-allocation, flatten-rows, flatten-mask
func.func @f(%m: memref<3x6xi8>, %i: index, %k: vector<2xi1>, %v: vector<2xi8>) -> (memref<?x2xi8>, vector<2x2xi8>) {
  %0 = memref.alloc(%i) : memref<?x2xi8>
  %1 = vector.load %m[%i, %i] : memref<3x6xi8>, vector<2x2xi8>
  vector.transfer_write %v, %m[%i, %i], %k {in_bounds = [true]} : vector<2xi8>, memref<3x6xi8>
  return %0, %1 : memref<?x2xi8>, vector<2x2xi8>
}
