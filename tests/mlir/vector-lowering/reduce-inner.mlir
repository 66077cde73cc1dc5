// RUN: --lower-vector-multi-reduction=lowering-strategy=inner-reduction

func.func @rows(%a: vector<2x3xf32>, %c: vector<2xf32>) -> vector<2xf32> {
  %r = vector.multi_reduction <add>, %a, %c [1] : vector<2x3xf32> to vector<2xf32>
  return %r : vector<2xf32>
}

func.func @columns(%a: vector<2x3xi32>, %c: vector<3xi32>) -> vector<3xi32> {
  %r = vector.multi_reduction <mul>, %a, %c [0] : vector<2x3xi32> to vector<3xi32>
  return %r : vector<3xi32>
}

func.func @all(%a: vector<2x2xi32>, %c: i32) -> i32 {
  %r = vector.multi_reduction <maxsi>, %a, %c [0, 1] : vector<2x2xi32> to i32
  return %r : i32
}

func.func @middle(%a: vector<2x3x2xf32>, %c: vector<2x2xf32>) -> vector<2x2xf32> {
  %r = vector.multi_reduction <add>, %a, %c [1] : vector<2x3x2xf32> to vector<2x2xf32>
  return %r : vector<2x2xf32>
}

func.func @masked(%m: vector<2x3xi1>, %a: vector<2x3xf32>, %c: vector<2xf32>) -> vector<2xf32> {
  %r = vector.mask %m { vector.multi_reduction <add>, %a, %c [1] : vector<2x3xf32> to vector<2xf32> } : vector<2x3xi1> -> vector<2xf32>
  return %r : vector<2xf32>
}

func.func @masked_row(%m: vector<3xi1>, %a: vector<3xf32>, %c: f32) -> f32 {
  %r = vector.mask %m { vector.multi_reduction <add>, %a, %c [0] : vector<3xf32> to f32 } : vector<3xi1> -> f32
  return %r : f32
}
