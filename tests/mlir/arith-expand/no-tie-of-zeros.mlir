// RUN: --arith-expand
func.func @f(%x: f32) -> (f32, f32) {
  %zero = arith.constant 0.0 : f32
  %six = arith.constant 6.0 : f32
  %0 = arith.maximumf %x, %zero : f32
  %1 = arith.minimumf %x, %six : f32
  return %0, %1 : f32, f32
}
