// RUN: --canonicalize
func.func @folds() -> (f64, f32, bf16, i8, i1, f64) {
  %one = arith.constant 1.0 : f64
  %x = arith.constant 2.5 : f32
  %tie = arith.constant 2.5 : bf16
  %n = arith.constant -3 : i8
  %five = arith.constant 5 : i8
  %0 = math.exp %one : f64
  %1 = math.log %x : f32
  %2 = math.roundeven %tie : bf16
  %3 = math.ipowi %n, %five : i8
  %4 = math.isnormal %x : f32
  %5 = math.acosh %one : f64
  return %0, %1, %2, %3, %4, %5 : f64, f32, bf16, i8, i1, f64
}

func.func @stays() -> (f32, f16) {
  %below = arith.constant -1.0 : f32
  %half = arith.constant 1.0 : f16
  %0 = math.sqrt %below : f32
  %1 = math.exp %half : f16
  return %0, %1 : f32, f16
}
