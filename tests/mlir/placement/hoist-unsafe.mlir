// RUN: --buffer-loop-hoisting
// DIFFERS: hoist-freed-buffer, hoist-from-parallel
func.func @freed(%n: index) {
  %c1 = arith.constant 1 : index
  scf.for %i = %c1 to %n step %c1 {
    %scratch = memref.alloc() : memref<2xf32>
    memref.dealloc %scratch : memref<2xf32>
  }
  return
}
func.func @threads(%out: memref<8xindex>) {
  affine.parallel (%i) = (0) to (8) {
    %scratch = memref.alloc() : memref<index>
    memref.store %i, %scratch[] : memref<index>
    %v = memref.load %scratch[] : memref<index>
    memref.store %v, %out[%i] : memref<8xindex>
  }
  return
}
