// RUN: --canonicalize
func.func @unit_dimensions(%column: vector<2x1xi8>, %w: vector<2xi8>, %one: vector<1xi8>) -> (vector<2xi8>, i8, i8) {
  %0 = vector.multi_reduction <maxui>, %column, %w [1] : vector<2x1xi8> to vector<2xi8>
  %1 = vector.reduction <xor>, %one : vector<1xi8> into i8
  %2 = vector.reduction <xor>, %w : vector<2xi8> into i8
  return %0, %1, %2 : vector<2xi8>, i8, i8
}

func.func @sum_into_contraction(%m: vector<2x3xi8>, %v: vector<3xi8>, %w: vector<2xi8>)
    -> (vector<2xi8>, vector<2xi8>) {
  %zero = arith.constant dense<0> : vector<2xi8>
  %product = vector.contract {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]} %m, %v, %zero : vector<2x3xi8>, vector<3xi8> into vector<2xi8>
  %0 = arith.addi %w, %product : vector<2xi8>
  %1 = arith.muli %w, %product : vector<2xi8>
  return %0, %1 : vector<2xi8>, vector<2xi8>
}
