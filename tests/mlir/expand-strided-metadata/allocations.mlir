// RUN: --expand-strided-metadata
func.func @f(%n: index) -> (memref<i8>, index, index) {
  %plain = memref.alloc(%n) : memref<2x?x3xi8>
  %base, %offset, %sizes:3, %strides:3 = memref.extract_strided_metadata %plain
      : memref<2x?x3xi8> -> memref<i8>, index, index, index, index, index, index, index
  %spaced = memref.alloc(%n) : memref<?xi8, strided<[2]>>
  %parts:4 = memref.extract_strided_metadata %spaced : memref<?xi8, strided<[2]>> -> memref<i8>, index, index, index
  return %base, %strides#0, %parts#2 : memref<i8>, index, index
}
