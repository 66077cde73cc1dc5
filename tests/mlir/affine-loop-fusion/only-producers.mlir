// RUN: --affine-loop-fusion=mode=producer
func.func @siblings(%in: memref<8xi32>, %one: memref<8xi32>, %two: memref<8xi32>) {
  affine.for %i = 0 to 8 {
    %x = affine.load %in[%i] : memref<8xi32>
    affine.store %x, %one[%i] : memref<8xi32>
  }
  affine.for %j = 0 to 8 {
    %x = affine.load %in[%j] : memref<8xi32>
    affine.store %x, %two[%j] : memref<8xi32>
  }
  return
}
func.func @chain(%in: memref<8xi32>, %out: memref<8xi32>) {
  %first = memref.alloc() : memref<8xi32>
  %second = memref.alloc() : memref<8xi32>
  affine.for %i = 0 to 8 {
    %x = affine.load %in[%i] : memref<8xi32>
    affine.store %x, %first[%i] : memref<8xi32>
  }
  affine.for %j = 0 to 8 {
    %x = affine.load %first[%j] : memref<8xi32>
    affine.store %x, %second[%j] : memref<8xi32>
  }
  affine.for %k = 0 to 8 {
    %x = affine.load %second[7 - %k] : memref<8xi32>
    affine.store %x, %out[%k] : memref<8xi32>
  }
  return
}
