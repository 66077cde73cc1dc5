// RUN: --lower-vector-mask

func.func @read(%on: vector<4xi1>, %m: memref<?xf32>, %i: index, %p: f32) -> vector<4xf32> {
  %r = vector.mask %on { vector.transfer_read %m[%i], %p : memref<?xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return %r : vector<4xf32>
}

func.func @write(%on: vector<4xi1>, %v: vector<4xf32>, %t: tensor<?xf32>, %i: index) -> tensor<?xf32> {
  %r = vector.mask %on { vector.transfer_write %v, %t[%i] : vector<4xf32>, tensor<?xf32> } : vector<4xi1> -> tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @gather(%on: vector<4xi1>, %t: tensor<?xf32>, %i: index, %d: vector<4xi32>, %p: vector<4xf32>) -> vector<4xf32> {
  %all = arith.constant dense<true> : vector<4xi1>
  %r = vector.mask %on { vector.gather %t[%i] [%d], %all, %p : tensor<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return %r : vector<4xf32>
}
