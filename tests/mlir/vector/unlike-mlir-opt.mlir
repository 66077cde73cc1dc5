// RUN: --canonicalize
// DIFFERS: trivial-multi-reduction, scalable-size, reshaped-broadcast, overlapping-slice, masked-tensor-copy
// DIFFERS: masked-single-lane, inserted-poison, contraction-addend
// Each function is one that mlir-opt changes the meaning of; docs/differences.md lists them.
func.func @masked_lane_keeps_the_accumulator(%column: vector<2x1xi8>, %acc: vector<2xi8>, %k: vector<2x1xi1>)
    -> vector<2xi8> {
  %0 = vector.mask %k { vector.multi_reduction <add>, %column, %acc [1] : vector<2x1xi8> to vector<2xi8> } : vector<2x1xi1> -> vector<2xi8>
  return %0 : vector<2xi8>
}

func.func @no_dimension_but_an_accumulator(%v: vector<2xi8>, %acc: vector<2xi8>) -> vector<2xi8> {
  %0 = vector.multi_reduction <add>, %v, %acc [] : vector<2xi8> to vector<2xi8>
  return %0 : vector<2xi8>
}

func.func @scalable_one_is_many(%v: vector<[1]xi8>) -> i8 {
  %0 = vector.reduction <add>, %v : vector<[1]xi8> into i8
  return %0 : i8
}

func.func @cast_changes_the_runs(%column: vector<2x1xi8>) -> vector<4x2x1xi8> {
  %many = vector.broadcast %column : vector<2x1xi8> to vector<2x2x2xi8>
  %0 = vector.shape_cast %many : vector<2x2x2xi8> to vector<4x2x1xi8>
  return %0 : vector<4x2x1xi8>
}

func.func @slice_reaches_into_the_insertion(%part: vector<2xi8>, %other: vector<8xi8>, %whole: vector<9xi8>)
    -> vector<2xi8> {
  %base = vector.insert_strided_slice %other, %whole {offsets = [0], strides = [1]} : vector<8xi8> into vector<9xi8>
  %put = vector.insert_strided_slice %part, %base {offsets = [2], strides = [1]} : vector<2xi8> into vector<9xi8>
  %0 = vector.extract_strided_slice %put {offsets = [1], sizes = [2], strides = [1]} : vector<9xi8> to vector<2xi8>
  return %0 : vector<2xi8>
}

func.func @masked_copy(%from: tensor<4xi8>, %to: tensor<4xi8>, %pad: i8, %k: vector<4xi1>) -> tensor<4xi8> {
  %c0 = arith.constant 0 : index
  %all = vector.transfer_read %from[%c0], %pad : tensor<4xi8>, vector<4xi8>
  %0 = vector.transfer_write %all, %to[%c0], %k : vector<4xi8>, tensor<4xi8>
  return %0 : tensor<4xi8>
}

func.func @only_lane_may_be_off(%v: vector<1xi8>, %k: vector<1xi1>) -> i8 {
  %0 = vector.mask %k { vector.reduction <mul>, %v : vector<1xi8> into i8 } : vector<1xi1> -> i8
  return %0 : i8
}

func.func @poison_is_no_number() -> vector<2xi8> {
  %poison = ub.poison : i8
  %pair = arith.constant dense<[1, 2]> : vector<2xi8>
  %0 = vector.insert %poison, %pair[0] : i8 into vector<2xi8>
  return %0 : vector<2xi8>
}

#dot = {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
func.func @added_last_unless_it_may_regroup(%a: vector<4xf32>, %b: vector<4xf32>, %c: f32) -> (f32, f32) {
  %zero = arith.constant 0.0 : f32
  %dot = vector.contract #dot %a, %b, %zero : vector<4xf32>, vector<4xf32> into f32
  %0 = arith.addf %dot, %c : f32
  %1 = arith.addf %dot, %c fastmath<reassoc> : f32
  return %0, %1 : f32, f32
}
