// Once @clamp is inlined, its bounds are constants
// and one of the calls folds away entirely.
func.func private @clamp(%x: i32, %low: i32,
                         %high: i32) -> i32 {
  %above = arith.maxsi %x, %low : i32
  %within = arith.minsi %above, %high : i32
  return %within : i32
}

func.func @to_byte(%x: i32) -> (i32, i32) {
  %c0 = arith.constant 0 : i32
  %c255 = arith.constant 255 : i32
  %c300 = arith.constant 300 : i32
  %a = call @clamp(%x, %c0, %c255)
      : (i32, i32, i32) -> i32
  %b = call @clamp(%c300, %c0, %c255)
      : (i32, i32, i32) -> i32
  return %a, %b : i32, i32
}
