// RUN: --remove-dead-values
// DIFFERS: dead-value-in-use
// A public function keeps its unused argument, and so the call keeps its operand.
func.func @second(%unused: i64, %n: i32) -> i32 {
  return %n : i32
}
func.func @main(%wide: i64, %n: i32) -> i32 {
  %filler = arith.muli %wide, %wide : i64
  %r = call @second(%filler, %n) : (i64, i32) -> i32
  return %r : i32
}

// Nothing calls this. Its argument goes, and the call that stays gets poison.
func.func private @idle(%n: i32) {
  call @log(%n) : (i32) -> ()
  return
}
func.func private @log(i32)
