// RUN: --convert-vector-to-llvm

func.func @stretch(%a: vector<1xf32>) -> vector<4xf32> {
  %r = vector.broadcast %a : vector<1xf32> to vector<4xf32>
  return %r : vector<4xf32>
}

func.func @new_dims(%a: vector<2xf32>) -> vector<2x2x2xf32> {
  %r = vector.broadcast %a : vector<2xf32> to vector<2x2x2xf32>
  return %r : vector<2x2x2xf32>
}

func.func @stretch_inner(%a: vector<2x1xf32>) -> vector<2x3xf32> {
  %r = vector.broadcast %a : vector<2x1xf32> to vector<2x3xf32>
  return %r : vector<2x3xf32>
}

func.func @stretch_outer(%a: vector<1x2xf32>) -> vector<3x2xf32> {
  %r = vector.broadcast %a : vector<1x2xf32> to vector<3x2xf32>
  return %r : vector<3x2xf32>
}

func.func @no_dims(%a: vector<f32>) -> vector<2x2xf32> {
  %r = vector.broadcast %a : vector<f32> to vector<2x2xf32>
  return %r : vector<2x2xf32>
}

func.func @flatten(%a: vector<2x4xf32>) -> vector<8xf32> {
  %r = vector.shape_cast %a : vector<2x4xf32> to vector<8xf32>
  return %r : vector<8xf32>
}

func.func @regroup(%a: vector<2x6xf32>) -> vector<3x4xf32> {
  %r = vector.shape_cast %a : vector<2x6xf32> to vector<3x4xf32>
  return %r : vector<3x4xf32>
}

func.func @coprime(%a: vector<2x3xi8>) -> vector<3x2xi8> {
  %r = vector.shape_cast %a : vector<2x3xi8> to vector<3x2xi8>
  return %r : vector<3x2xi8>
}

func.func @units(%a: vector<1x1x4xi8>) -> vector<4xi8> {
  %r = vector.shape_cast %a : vector<1x1x4xi8> to vector<4xi8>
  return %r : vector<4xi8>
}

func.func @more_units(%a: vector<4xi8>) -> vector<1x4xi8> {
  %r = vector.shape_cast %a : vector<4xi8> to vector<1x4xi8>
  return %r : vector<1x4xi8>
}

func.func @inner(%a: vector<4x2xi8>) -> vector<2x2x2xi8> {
  %r = vector.shape_cast %a : vector<4x2xi8> to vector<2x2x2xi8>
  return %r : vector<2x2x2xi8>
}

func.func @to_no_dims(%a: vector<1xi8>) -> vector<i8> {
  %r = vector.shape_cast %a : vector<1xi8> to vector<i8>
  return %r : vector<i8>
}

func.func @scalable(%a: vector<2x[4]xi8>) -> vector<[8]xi8> {
  %r = vector.shape_cast %a : vector<2x[4]xi8> to vector<[8]xi8>
  return %r : vector<[8]xi8>
}

func.func @scalable_split(%a: vector<[8]xi8>) -> vector<2x[4]xi8> {
  %r = vector.shape_cast %a : vector<[8]xi8> to vector<2x[4]xi8>
  return %r : vector<2x[4]xi8>
}

func.func @bits(%a: vector<2x2xi32>) -> vector<2x8xi8> {
  %r = vector.bitcast %a : vector<2x2xi32> to vector<2x8xi8>
  return %r : vector<2x8xi8>
}

func.func @zip(%a: vector<2x2xi8>, %b: vector<2x2xi8>) -> vector<2x4xi8> {
  %r = vector.interleave %a, %b : vector<2x2xi8> -> vector<2x4xi8>
  return %r : vector<2x4xi8>
}

func.func @unzip(%a: vector<2x4xi8>) -> vector<2x2xi8> {
  %e, %r = vector.deinterleave %a : vector<2x4xi8> -> vector<2x2xi8>
  return %r : vector<2x2xi8>
}

func.func @slice(%a: vector<3x4xf32>) -> vector<2x2xf32> {
  %r = vector.extract_strided_slice %a {offsets = [1, 1], sizes = [2, 2], strides = [1, 1]} : vector<3x4xf32> to vector<2x2xf32>
  return %r : vector<2x2xf32>
}

func.func @rows(%a: vector<3x4xf32>) -> vector<2x4xf32> {
  %r = vector.extract_strided_slice %a {offsets = [1], sizes = [2], strides = [1]} : vector<3x4xf32> to vector<2x4xf32>
  return %r : vector<2x4xf32>
}

func.func @scalable_rows(%a: vector<3x[4]xf32>) -> vector<2x[4]xf32> {
  %r = vector.extract_strided_slice %a {offsets = [1], sizes = [2], strides = [1]} : vector<3x[4]xf32> to vector<2x[4]xf32>
  return %r : vector<2x[4]xf32>
}

func.func @patch(%a: vector<2x2xf32>, %b: vector<2x3x4xf32>) -> vector<2x3x4xf32> {
  %r = vector.insert_strided_slice %a, %b {offsets = [1, 0, 1], strides = [1, 1]} : vector<2x2xf32> into vector<2x3x4xf32>
  return %r : vector<2x3x4xf32>
}

func.func @fused(%a: vector<2x2xf32>, %b: vector<2x2xf32>) -> vector<2x2xf32> {
  %r = vector.fma %a, %a, %b : vector<2x2xf32>
  return %r : vector<2x2xf32>
}

func.func @steps() -> vector<3xindex> {
  %r = vector.step : vector<3xindex>
  return %r : vector<3xindex>
}

func.func @listed(%a: f32, %b: f32) -> vector<2x2xf32> {
  %r = vector.from_elements %a, %b, %b, %a : vector<2x2xf32>
  return %r : vector<2x2xf32>
}

func.func @unlisted(%a: vector<2x2xf32>) -> f32 {
  %w, %x, %r, %z = vector.to_elements %a : vector<2x2xf32>
  return %r : f32
}
