// Tiling walks the matrix in blocks, so that reads
// and writes both stay in the cache. Under "Costs",
// watch the misses as tile-size goes 2, 4, 8, 16.
func.func @transpose(%in: memref<128x128xf32>,
                     %out: memref<128x128xf32>) {
  affine.for %i = 0 to 128 {
    affine.for %j = 0 to 128 {
      %x = affine.load %in[%i, %j]
        : memref<128x128xf32>
      affine.store %x, %out[%j, %i]
        : memref<128x128xf32>
    }
  }
  return
}
