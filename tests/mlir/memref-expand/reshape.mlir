// RUN: --memref-expand
func.func @f(%m: memref<*xi8>, %narrow: memref<4xi16>, %any: memref<?xindex>) -> (memref<?x5x?x3xi8>, memref<*xi8>) {
  %0 = memref.reshape %m(%narrow) : (memref<*xi8>, memref<4xi16>) -> memref<?x5x?x3xi8>
  %1 = memref.reshape %m(%any) : (memref<*xi8>, memref<?xindex>) -> memref<*xi8>
  return %0, %1 : memref<?x5x?x3xi8>, memref<*xi8>
}
