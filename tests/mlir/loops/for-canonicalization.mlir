// RUN: --scf-for-loop-canonicalization
func.func @whole_tiles(%t: tensor<?xf32>, %part: tensor<3xf32>, %m: memref<index>) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c12 = arith.constant 12 : index
  %r = scf.for %i = %c0 to %c12 step %c3 iter_args(%u = %t) -> tensor<?xf32> {
    %whole = affine.min affine_map<(i) -> (3, 12 - i)>(%i)
    %partial = affine.min affine_map<(i) -> (3, 11 - i)>(%i)
    %size = tensor.dim %u, %c0 : tensor<?xf32>
    memref.store %whole, %m[] : memref<index>
    memref.store %partial, %m[] : memref<index>
    memref.store %size, %m[] : memref<index>
    %v = tensor.insert_slice %part into %u[%i] [3] [1] : tensor<3xf32> into tensor<?xf32>
    scf.yield %v : tensor<?xf32>
  }
  %n = tensor.dim %r, %c0 : tensor<?xf32>
  return %n : index
}
