// RUN: --canonicalize
func.func @spreads(%c: i1, %x: f32) -> (f32, f32, f32) {
  %poison = ub.poison <#ub.poison> : f32
  %0 = arith.addf %x, %poison : f32
  %1 = math.sqrt %poison : f32
  %2 = arith.select %c, %poison, %x : f32
  return %0, %1, %2 : f32, f32, f32
}

func.func @never() {
  ub.unreachable
}
