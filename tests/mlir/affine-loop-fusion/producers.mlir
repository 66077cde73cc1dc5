// RUN: --affine-loop-fusion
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
func.func @transposed(%in: memref<4x6xi32>, %out: memref<6x4xi32>) {
  %mid = memref.alloc() : memref<4x6xi32>
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 6 {
      %x = affine.load %in[%i, %j] : memref<4x6xi32>
      affine.store %x, %mid[%i, %j] : memref<4x6xi32>
    }
  }
  affine.for %j = 0 to 6 {
    affine.for %i = 0 to 4 {
      %x = affine.load %mid[%i, %j] : memref<4x6xi32>
      affine.store %x, %out[%j, %i] : memref<6x4xi32>
    }
  }
  return
}
func.func @flattened(%in: memref<4x6xi32>, %out: memref<24xi32>) {
  %mid = memref.alloc() : memref<4x6xi32>
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 6 {
      %x = affine.load %in[%i, %j] : memref<4x6xi32>
      affine.store %x, %mid[%i, %j] : memref<4x6xi32>
    }
  }
  affine.for %k = 0 to 24 {
    %x = affine.load %mid[%k floordiv 6, %k mod 6] : memref<4x6xi32>
    affine.store %x, %out[%k] : memref<24xi32>
  }
  return
}
