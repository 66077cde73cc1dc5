// RUN: --arith-expand="include-bf16 include-f8e8m0 include-f4e2m1"
func.func @bf16(%x: f32) -> f32 {
  %narrow = arith.truncf %x : f32 to bf16
  %0 = arith.extf %narrow : bf16 to f32
  return %0 : f32
}

func.func @f8e8m0fnu(%x: f32) -> f32 {
  %narrow = arith.truncf %x : f32 to f8E8M0FNU
  %0 = arith.extf %narrow : f8E8M0FNU to f32
  return %0 : f32
}

func.func @f4e2m1fn(%x: f32) -> f32 {
  %narrow = arith.truncf %x : f32 to f4E2M1FN
  %0 = arith.extf %narrow : f4E2M1FN to f32
  return %0 : f32
}

func.func @bf16_only_with_f32(%x: f64) -> bf16 {
  %0 = arith.truncf %x : f64 to bf16
  return %0 : bf16
}
