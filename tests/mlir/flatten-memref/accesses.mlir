// RUN: --flatten-memref --mlir-print-local-scope
!window = memref<?x5xi8, strided<[?, 3], offset: ?>>
func.func @scalars(%w: !window, %i: index, %j: index) {
  %grid = memref.alloc() {alignment = 16} : memref<3x5xi8>
  %0 = memref.load %w[%i, %j] {nontemporal = true} : !window
  memref.store %0, %grid[%j, %i] : memref<3x5xi8>
  return
}

func.func @vectors(%m: memref<3x6xi8, 1>, %i: index, %k: vector<2xi1>, %pad: i8) {
  %c2 = arith.constant 2 : index
  %0 = vector.load %m[%c2, %c2] : memref<3x6xi8, 1>, vector<2xi8>
  vector.maskedstore %m[%i, %c2], %k, %0 : memref<3x6xi8, 1>, vector<2xi1>, vector<2xi8>
  %1 = vector.transfer_read %m[%i, %i], %pad {in_bounds = [true]} : memref<3x6xi8, 1>, vector<2xi8>
  vector.transfer_write %1, %m[%c2, %i] : vector<2xi8>, memref<3x6xi8, 1>
  return
}
