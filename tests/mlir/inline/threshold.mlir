// RUN: --inline=inlining-threshold=80
func.func @small(%x: i32) -> i32 {
  return %x : i32
}
func.func @large(%x: i32) -> i32 {
  %a = arith.muli %x, %x : i32
  %b = arith.muli %a, %a : i32
  %c = arith.muli %b, %b : i32
  return %c : i32
}
func.func @main(%x: i32) -> i32 {
  %a = call @small(%x) : (i32) -> i32
  %b = call @large(%a) : (i32) -> i32
  return %b : i32
}
