// RUN: --expand-realloc=emit-deallocs=false
func.func @f(%m: memref<3xi8>, %n: index) -> memref<9xi8> {
  %some = memref.realloc %m(%n) {alignment = 32} : memref<3xi8> to memref<?xi8>
  %0 = memref.realloc %some : memref<?xi8> to memref<9xi8>
  return %0 : memref<9xi8>
}
