// RUN: --canonicalize
func.func @f(%a: memref<?xi8>, %b: memref<?xi8>, %empty: memref<0xi8>) {
  memref.copy %a, %a : memref<?xi8> to memref<?xi8>
  memref.copy %empty, %a : memref<0xi8> to memref<?xi8>
  memref.copy %a, %b : memref<?xi8> to memref<?xi8>
  return
}
