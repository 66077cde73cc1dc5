// RUN: --arith-expand
func.func @expands(%a: i8, %b: i8, %v: vector<2xf32>) -> (i8, i8, i8, i8, vector<2xf32>, vector<2xf32>) {
  %0 = arith.ceildivsi %a, %b : i8
  %1 = arith.ceildivui %a, %b : i8
  %2 = arith.floordivsi %a, %b : i8
  %3 = arith.minui %a, %b : i8
  %minus = arith.negf %v : vector<2xf32>
  %4 = arith.maximumf %v, %minus fastmath<nsz> : vector<2xf32>
  %5 = arith.minnumf %v, %minus : vector<2xf32>
  return %0, %1, %2, %3, %4, %5 : i8, i8, i8, i8, vector<2xf32>, vector<2xf32>
}

func.func @scaled(%x: f32, %scale: f16) -> f4E2M1FN {
  %0 = arith.scaling_truncf %x, %scale : f32, f16 to f4E2M1FN
  return %0 : f4E2M1FN
}

func.func @stays_unless_asked(%x: f32) -> bf16 {
  %0 = arith.truncf %x : f32 to bf16
  return %0 : bf16
}
