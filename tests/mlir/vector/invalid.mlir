// RUN: --split-input-file --mlir-print-op-on-diagnostic=false
// DIFFERS: mlir-opt doubles some quotes, adds an error about inference, and counts operands while it parses
func.func @f(%m: vector<2x3xi8>) {
  %0 = vector.broadcast %m : vector<2x3xi8> to vector<2x[3]xi8>
  return
}
// -----
func.func @f(%m: vector<2x3xi8>) {
  %0 = vector.shape_cast %m : vector<2x3xi8> to vector<5xi8>
  return
}
// -----
func.func @f(%m: vector<2x3xi8>) {
  %0 = vector.bitcast %m : vector<2x3xi8> to vector<2x1xi16>
  return
}
// -----
func.func @f(%m: vector<2x3xi8>) {
  %0 = vector.transpose %m, [1, 1] : vector<2x3xi8> to vector<3x2xi8>
  return
}
// -----
func.func @f(%m: vector<2x3xi8>) {
  %0 = vector.shuffle %m, %m [0, 4] : vector<2x3xi8>, vector<2x3xi8>
  return
}
// -----
func.func @f(%m: vector<2x3xi8>) {
  %0 = vector.extract %m[2] : vector<3xi8> from vector<2x3xi8>
  return
}
// -----
func.func @f(%m: vector<2x3xi8>) {
  %0 = vector.extract %m[1] : vector<2xi8> from vector<2x3xi8>
  return
}
// -----
func.func @f(%m: vector<2x3xi8>, %p: i8) {
  %0 = vector.insert %p, %m[1] : i8 into vector<2x3xi8>
  return
}
// -----
func.func @f(%m: vector<2x3xi8>) {
  %0 = vector.extract_strided_slice %m {offsets = [1], sizes = [2], strides = [1]} : vector<2x3xi8> to vector<2x3xi8>
  return
}
// -----
func.func @f(%m: vector<2x3xi8>) {
  %0 = vector.extract_strided_slice %m {offsets = [1], sizes = [1], strides = [1]} : vector<2x3xi8> to vector<3xi8>
  return
}
// -----
func.func @f(%m: vector<2x3xi8>) {
  %0 = vector.reduction <add>, %m : vector<2x3xi8> into i8
  return
}
// -----
func.func @f(%v: vector<3xi8>) {
  %0 = vector.reduction <minnumf>, %v : vector<3xi8> into i8
  return
}
// -----
func.func @f(%m: vector<2x4xi8>, %v: vector<3xi8>, %w: vector<2xi8>) {
  %0 = vector.contract {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]} %m, %v, %w : vector<2x4xi8>, vector<3xi8> into vector<2xi8>
  return
}
// -----
func.func @f() {
  %0 = vector.constant_mask [0, 2] : vector<2x3xi1>
  return
}
// -----
func.func @f(%p: i8) {
  %0 = vector.from_elements %p : vector<2xi8>
  return
}
// -----
func.func @f(%b: memref<4x4xi8>, %i: index, %p: i8) {
  %0 = vector.load %b[%i] : memref<4x4xi8>, vector<2xi8>
  return
}
// -----
func.func @f(%b: memref<4x4xi8>, %i: index, %p: i8) {
  %0 = vector.transfer_read %b[%i, %i], %p : memref<4x4xi8>, vector<2x2x2xi8>
  return
}
// -----
func.func @f(%b: memref<4x4xi8>, %i: index, %p: i8) {
  %0 = vector.transfer_read %b[%i, %i], %p {permutation_map = affine_map<(r, c) -> (r, r)>} : memref<4x4xi8>, vector<2x2xi8>
  return
}
// -----
func.func @f(%b: memref<4x4xi8>, %i: index, %p: i8, %k: vector<3xi1>) {
  %0 = vector.mask %k { vector.transfer_read %b[%i, %i], %p : memref<4x4xi8>, vector<2xi8> } : vector<3xi1> -> vector<2xi8>
  return
}
// -----
func.func @f(%k: vector<3xi1>) {
  %0 = vector.mask %k { arith.ori %k, %k : vector<3xi1> } : vector<3xi1> -> vector<3xi1>
  return
}
