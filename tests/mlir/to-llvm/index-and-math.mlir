// RUN: --convert-index-to-llvm=index-bitwidth=32 --convert-math-to-llvm --convert-ub-to-llvm
// DIFFERS: extreme-dividend
func.func @index(%n: index, %m: index) -> (index, index, index, i1, i64) {
  %up = index.ceildivs %n, %m
  %unsigned = index.ceildivu %n, %m
  %down = index.floordivs %n, %m
  %less = index.cmp ult(%n, %m)
  %wide = index.casts %n : index to i64
  return %up, %unsigned, %down, %less, %wide : index, index, index, i1, i64
}
func.func @math(%f: f32, %x: i8) -> (f32, i8, i1, f32) {
  %root = math.rsqrt %f fastmath<afn> : f32
  %zeros = math.ctlz %x : i8
  %is_nan = math.isnan %f : f32
  %without_intrinsic = math.erf %f : f32
  %anything = ub.poison : f32
  return %root, %zeros, %is_nan, %anything : f32, i8, i1, f32
}
