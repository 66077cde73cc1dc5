// mul-to-shift is written in JavaScript. Open
// "JS pass" to read it and to change it.
func.func @offset(%x: i32, %y: i32) -> i32 {
  %c12 = arith.constant 12 : i32
  %c256 = arith.constant 256 : i32
  %column = arith.muli %x, %c12 : i32
  %row = arith.muli %y, %c256 : i32
  %at = arith.addi %row, %column : i32
  return %at : i32
}
