// RUN: --sccp
func.func @f(%m: memref<?xi8>) -> (index, index) {
  %base, %offset, %size, %stride = memref.extract_strided_metadata %m : memref<?xi8> -> memref<i8>, index, index, index
  return %size, %stride : index, index
}
