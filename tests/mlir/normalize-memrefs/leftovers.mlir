// RUN: --normalize-memrefs --mlir-print-local-scope
!idle = memref<3x4xi8, affine_map<(i, j)[unused] -> (i * 4 + j)>>
!rows = memref<2x5xi8, strided<[7, 1]>>
func.func private @tick()
func.func @f(%m: memref<32xi8>, %i: index) -> i8 {
  %room = memref.alloc()[%i] : !idle
  %0 = memref.load %room[%i, %i] : !idle
  %view = memref.reinterpret_cast %m to offset: [0], sizes: [2, 5], strides: [7, 1] : memref<32xi8> to !rows
  memref.copy %view, %view : !rows to !rows
  call @tick() {my.note} : () -> ()
  return %0 : i8
}
