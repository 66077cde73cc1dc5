// RUN: --affine-scalrep
func.func @through_scratch(%in: memref<8xi32>, %out: memref<8xi32>) {
  %scratch = memref.alloc() : memref<9xi32>
  affine.for %i = 0 to 8 {
    %x = affine.load %in[%i] : memref<8xi32>
    %next = affine.apply affine_map<(i) -> (i + 1)>(%i)
    affine.store %x, %scratch[%next] : memref<9xi32>
    %y = affine.load %scratch[%i + 1] : memref<9xi32>
    affine.store %y, %out[%i] : memref<8xi32>
  }
  memref.dealloc %scratch : memref<9xi32>
  return
}
func.func @changed_in_the_loop(%cell: memref<1xi32>, %k: i32) {
  affine.store %k, %cell[0] : memref<1xi32>
  affine.for %i = 0 to 8 {
    %x = affine.load %cell[0] : memref<1xi32>
    %y = arith.addi %x, %x : i32
    affine.store %y, %cell[0] : memref<1xi32>
  }
  return
}
