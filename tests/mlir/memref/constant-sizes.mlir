// RUN: --canonicalize
func.func @f(%n: index, %bytes: memref<64xi8>) -> (memref<?x?xf32>, memref<?xf32>, memref<?xi16>) {
  %three = arith.constant 3 : index
  %negative = arith.constant -1 : index
  %partly = memref.alloc(%three, %n) {alignment = 8} : memref<?x?xf32>
  %wrong = memref.alloc(%negative) : memref<?xf32>
  %view = memref.view %bytes[%n][%three] : memref<64xi8> to memref<?xi16>
  return %partly, %wrong, %view : memref<?x?xf32>, memref<?xf32>, memref<?xi16>
}
