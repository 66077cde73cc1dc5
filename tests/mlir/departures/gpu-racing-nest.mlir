// RUN: --gpu-map-parallel-loops --convert-parallel-loops-to-gpu
// DIFFERS: gpu-racing-nest
// Each of the four threads would add to the count.
func.func @count(%counts: memref<4xindex>, %m: memref<4x4xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.parallel (%i) = (%c0) to (%c4) step (%c1) {
    scf.parallel (%j) = (%c0) to (%c4) step (%c1) {
      memref.store %j, %m[%i, %j] : memref<4x4xindex>
    }
    %old = memref.load %counts[%i] : memref<4xindex>
    %new = arith.addi %old, %c1 : index
    memref.store %new, %counts[%i] : memref<4xindex>
  }
  return
}
