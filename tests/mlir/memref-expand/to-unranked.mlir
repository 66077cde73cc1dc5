// RUN: --memref-expand
// DIFFERS: reshape-to-unranked
func.func @f(%m: memref<6xi8>, %sizes: memref<2xindex>) -> memref<*xi8> {
  %0 = memref.reshape %m(%sizes) : (memref<6xi8>, memref<2xindex>) -> memref<*xi8>
  return %0 : memref<*xi8>
}
