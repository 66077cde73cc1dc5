// RUN: --split-input-file --mlir-print-op-on-diagnostic=false
// DIFFERS: mlir-opt takes an initial value for a memref of memrefs, and prints what it cannot read
func.func @f() {
  %m = memref.alloc() : memref<?xi8>
  return
}
// -----
func.func @f() {
  %m = memref.alloc() : memref<2xi8, strided<[?]>>
  return
}
// -----
%m = memref.alloca() : memref<i8>
// -----
func.func @f(%m: memref<2xi8>) {
  %x = memref.load %m[] : memref<2xi8>
  return
}
// -----
func.func @f(%m: memref<2xi8>) {
  %c = memref.cast %m : memref<2xi8> to memref<3xi8>
  return
}
// -----
func.func @f(%m: memref<8xi8>) {
  %s = memref.subview %m[2] [4] [1] : memref<8xi8> to memref<4xi8>
  return
}
// -----
func.func @f(%m: memref<8xi8>) {
  %s = memref.subview %m[0] [5] [2] : memref<8xi8> to memref<5xi8, strided<[2]>>
  return
}
// -----
func.func @f(%m: memref<2x2xi8, strided<[4, 1]>>) {
  %c = memref.collapse_shape %m [[0, 1]] : memref<2x2xi8, strided<[4, 1]>> into memref<4xi8>
  return
}
// -----
func.func @f(%m: memref<6xi8>) {
  %e = memref.expand_shape %m [[0, 1]] output_shape [2, 2] : memref<6xi8> into memref<2x2xi8>
  return
}
// -----
func.func @f(%m: memref<2x3xi8>) {
  %t = memref.transpose %m (i, j) -> (j, i) : memref<2x3xi8> to memref<3x2xi8>
  return
}
// -----
func.func @f(%m: memref<6xi8>) {
  %r = memref.reinterpret_cast %m to offset: [1], sizes: [2], strides: [1] : memref<6xi8> to memref<2xi8>
  return
}
// -----
func.func @f() {
  %g = memref.get_global @missing : memref<i8>
  return
}
// -----
func.func @f(%m: memref<i8>, %x: i8) {
  %y = memref.atomic_rmw addf %x, %m[] : (i8, memref<i8>) -> i8
  return
}
// -----
memref.global @nested : memref<2xmemref<2xi8>> = dense<"0x0102">
