// RUN: --canonicalize
func.func @constant_bounds() -> (vector<3x4xi1>, vector<4x3xi1>, vector<[4]xi1>) {
  %two = arith.constant 2 : index
  %nine = arith.constant 9 : index
  %0 = vector.create_mask %two, %nine : vector<3x4xi1>
  %1 = vector.transpose %0, [1, 0] : vector<3x4xi1> to vector<4x3xi1>
  %2 = vector.create_mask %nine : vector<[4]xi1>
  return %0, %1, %2 : vector<3x4xi1>, vector<4x3xi1>, vector<[4]xi1>
}

func.func @uniform(%b: memref<?xi8>, %i: index, %v: vector<4xi8>) -> (i8, vector<4xi8>) {
  %all = vector.constant_mask [4] : vector<4xi1>
  %some = vector.constant_mask [3] : vector<4xi1>
  %none = vector.constant_mask [0] : vector<4xi1>
  vector.maskedstore %b[%i], %all, %v : memref<?xi8>, vector<4xi1>, vector<4xi8>
  vector.maskedstore %b[%i], %some, %v : memref<?xi8>, vector<4xi1>, vector<4xi8>
  vector.maskedstore %b[%i], %none, %v : memref<?xi8>, vector<4xi1>, vector<4xi8>
  %0 = vector.mask %all { vector.reduction <add>, %v : vector<4xi8> into i8 } : vector<4xi1> -> i8
  %steps = vector.step : vector<4xindex>
  %1 = vector.gather %b[%i] [%steps], %some, %v : memref<?xi8>, vector<4xindex>, vector<4xi1>, vector<4xi8> into vector<4xi8>
  return %0, %1 : i8, vector<4xi8>
}
