// RUN: --convert-vector-to-llvm=reassociate-fp-reductions

func.func @computed(%a: i32) -> vector<4xi1> {
  %n = arith.index_cast %a : i32 to index
  %r = vector.create_mask %n : vector<4xi1>
  return %r : vector<4xi1>
}

func.func @computed_rows(%a: i16, %b: index) -> vector<2x3xi1> {
  %n = arith.index_cast %a : i16 to index
  %r = vector.create_mask %b, %n : vector<2x3xi1>
  return %r : vector<2x3xi1>
}

func.func @no_dims(%a: i32) -> vector<i1> {
  %n = arith.index_cast %a : i32 to index
  %r = vector.create_mask %n : vector<i1>
  return %r : vector<i1>
}

func.func @scalable(%a: i32) -> vector<[4]xi1> {
  %n = arith.index_cast %a : i32 to index
  %r = vector.create_mask %n : vector<[4]xi1>
  return %r : vector<[4]xi1>
}

func.func @constant() -> vector<3x2xi1> {
  %r = vector.constant_mask [2, 1] : vector<3x2xi1>
  return %r : vector<3x2xi1>
}

func.func @sum(%a: vector<4xf32>) -> f32 {
  %r = vector.reduction <add>, %a : vector<4xf32> into f32
  return %r : f32
}

func.func @gathered(%m: memref<?xf32>, %i: index, %d: vector<2x2xi32>, %on: vector<2x2xi1>, %p: vector<2x2xf32>) -> vector<2x2xf32> {
  %r = vector.gather %m[%i] [%d], %on, %p : memref<?xf32>, vector<2x2xi32>, vector<2x2xi1>, vector<2x2xf32> into vector<2x2xf32>
  return %r : vector<2x2xf32>
}
