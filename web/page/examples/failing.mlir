// Once canonicalize has shown that %span is zero,
// the check fails. @half still goes to the end of
// its pipeline, but symbol-dce never starts.
func.func @slope(%rise: i32, %x: i32) -> i32 {
  %span = arith.subi %x, %x : i32
  %slope = arith.divsi %rise, %span : i32
  return %slope : i32
}

func.func @half(%x: i32) -> i32 {
  %c2 = arith.constant 2 : i32
  %half = arith.divsi %x, %c2 : i32
  return %half : i32
}
