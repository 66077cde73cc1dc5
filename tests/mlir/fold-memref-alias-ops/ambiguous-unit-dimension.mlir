// RUN: --fold-memref-alias-ops
// DIFFERS: subview-dropped-dimension
// The strides do not tell which dimension of size 1 is dropped, but the sizes do: %i indexes the one of size 5.
!whole = memref<?x?x?xi8, strided<[?, ?, ?], offset: ?>>
!part = memref<1x5xi8, strided<[?, ?], offset: ?>>
func.func @f(%m: !whole, %i: index) -> i8 {
  %c0 = arith.constant 0 : index
  %part = memref.subview %m[0, 0, 0] [1, 5, 1] [1, 1, 1] : !whole to !part
  %x = memref.load %part[%c0, %i] : !part
  return %x : i8
}
