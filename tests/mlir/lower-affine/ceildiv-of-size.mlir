// RUN: --lower-affine
func.func @size_and_counter(%m: memref<?xindex>) {
  %c0 = arith.constant 0 : index
  %n = memref.dim %m, %c0 : memref<?xindex>
  affine.for %i = 0 to affine_map<()[n] -> (n ceildiv 6)>()[%n] {
    affine.store %i, %m[%i ceildiv 2] : memref<?xindex>
  }
  return
}
