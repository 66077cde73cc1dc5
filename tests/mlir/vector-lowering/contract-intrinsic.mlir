// RUN: --convert-vector-to-llvm=vector-contract-lowering=llvmintr

func.func @turned(%a: vector<2x3xi32>, %b: vector<2x2xi32>, %c: vector<2x3xi32>) -> vector<2x3xi32> {
  %r = vector.contract {indexing_maps = [affine_map<(i, j, k) -> (k, i)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (j, i)>], iterator_types = ["parallel", "parallel", "reduction"]} %a, %b, %c : vector<2x3xi32>, vector<2x2xi32> into vector<2x3xi32>
  return %r : vector<2x3xi32>
}
