// RUN: --canonicalize
func.func @neutral(%x: f32) -> (f32, f32, f32, f32) {
  %zero = arith.constant 0.0 : f32
  %negative_zero = arith.constant -0.0 : f32
  %0 = arith.addf %x, %negative_zero : f32
  %1 = arith.subf %x, %zero : f32
  %2 = arith.mulf %x, %zero fastmath<nnan,nsz> : f32
  %minus = arith.negf %x : f32
  %3 = arith.divf %minus, %minus : f32
  return %0, %1, %2, %3 : f32, f32, f32, f32
}

func.func @sign_of_zero_matters(%x: f32) -> (f32, f32) {
  %zero = arith.constant 0.0 : f32
  %0 = arith.addf %x, %zero : f32
  %1 = arith.mulf %x, %zero fastmath<nnan> : f32
  return %0, %1 : f32, f32
}

func.func @only_exact_truncations_fold() -> (f8E5M2, f32) {
  %exact = arith.constant 0.375 : f64
  %tenth = arith.constant 0.1 : f64
  %0 = arith.truncf %exact : f64 to f8E5M2
  %1 = arith.truncf %tenth : f64 to f32
  return %0, %1 : f8E5M2, f32
}

func.func @round_trips(%x: f16, %n: i32) -> (f16, f32) {
  %wide = arith.extf %x : f16 to f64
  %0 = arith.truncf %wide : f64 to f16
  %whole = arith.sitofp %n : i32 to f64
  %1 = arith.truncf %whole : f64 to f32
  return %0, %1 : f16, f32
}
