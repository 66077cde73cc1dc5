// RUN: --convert-math-to-libm
func.func @widths(%h: f16, %s: f32, %d: f64) -> (f16, f32, f64, f32) {
  %0 = math.erf %h : f16
  %1 = math.erf %s : f32
  %2 = math.fma %d, %d, %d : f64
  %one = arith.constant 1.0 : f32
  %3 = math.log %one : f32
  return %0, %1, %2, %3 : f16, f32, f64, f32
}

func.func @lanes(%v: vector<2x2xbf16>, %z: vector<f64>) -> (vector<2x2xbf16>, vector<f64>) {
  %0 = math.atan2 %v, %v : vector<2x2xbf16>
  %1 = math.absf %z : vector<f64>
  return %0, %1 : vector<2x2xbf16>, vector<f64>
}
