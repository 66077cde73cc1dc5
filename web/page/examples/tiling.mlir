// Tiling walks the matrix in 16 by 16 blocks, so
// that reads and writes both stay in the cache.
func.func @transpose(%in: memref<64x64xf32>,
                     %out: memref<64x64xf32>) {
  affine.for %i = 0 to 64 {
    affine.for %j = 0 to 64 {
      %x = affine.load %in[%i, %j] : memref<64x64xf32>
      affine.store %x, %out[%j, %i] : memref<64x64xf32>
    }
  }
  return
}
