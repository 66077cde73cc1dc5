// RUN: --canonicalize
!any = memref<?xi8, strided<[?], offset: ?>>
func.func @constants(%m: memref<16xi8>, %n: index) -> !any {
  %two = arith.constant 2 : index
  %s = memref.subview %m[%two] [%n] [%two] : memref<16xi8> to !any
  return %s : !any
}
func.func @out_of_bounds(%m: memref<16xi8>, %n: index) -> !any {
  %far = arith.constant 20 : index
  %s = memref.subview %m[%far] [%n] [%n] : memref<16xi8> to !any
  return %s : !any
}
func.func @of_cast(%m: memref<4x8xi8>) -> memref<2xi8, strided<[1], offset: ?>> {
  %open = memref.cast %m : memref<4x8xi8> to memref<?x?xi8>
  %s = memref.subview %open[1, 1] [1, 2] [1, 1] : memref<?x?xi8> to memref<2xi8, strided<[1], offset: ?>>
  return %s : memref<2xi8, strided<[1], offset: ?>>
}
func.func @everything(%m: memref<4xi8>) -> memref<4xi8> {
  %s = memref.subview %m[0] [4] [1] : memref<4xi8> to memref<4xi8>
  return %s : memref<4xi8>
}
