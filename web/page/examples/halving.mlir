// my-pass turns a division by 2 into a shift. Each
// step is run, and one changes the answer. "Reduce"
// shrinks this to the ops that show it.
func.func @half(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %two = arith.constant 2 : i32
  %same = arith.addi %x, %zero : i32
  %half = arith.divsi %same, %two : i32
  return %half : i32
}

func.func @square(%x: i32) -> i32 {
  %square = arith.muli %x, %x : i32
  return %square : i32
}
