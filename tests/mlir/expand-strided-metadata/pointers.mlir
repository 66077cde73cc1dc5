// RUN: --expand-strided-metadata
// A memref.view moves the base by its shift, so its pointer is not that of its source.
func.func @f(%m: memref<16xi8>, %shift: index) -> (index, index) {
  %open = memref.subview %m[0] [%shift] [1] : memref<16xi8> to memref<?xi8, strided<[1]>>
  %same = memref.extract_aligned_pointer_as_index %open : memref<?xi8, strided<[1]>> -> index
  %view = memref.view %m[%shift][] : memref<16xi8> to memref<2xi32>
  %moved = memref.extract_aligned_pointer_as_index %view : memref<2xi32> -> index
  return %same, %moved : index, index
}
