// RUN: --affine-data-copy-generate=fast-mem-capacity=2
func.func @transpose(%in: memref<32x32xi32>, %out: memref<32x32xi32>) {
  affine.for %tile = 0 to 32 step 8 {
    affine.for %i = affine_map<(t) -> (t)>(%tile) to affine_map<(t) -> (t + 8)>(%tile) {
      affine.for %j = 0 to 32 {
        %x = affine.load %in[%i, %j] : memref<32x32xi32>
        affine.store %x, %out[%j, %i] : memref<32x32xi32>
      }
    }
  }
  return
}
