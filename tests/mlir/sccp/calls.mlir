// RUN: --sccp
func.func private @closed(%x: i32) -> i32 {
  %double = arith.addi %x, %x : i32
  return %double : i32
}
func.func @open(%x: i32) -> i32 {
  %double = arith.addi %x, %x : i32
  return %double : i32
}
func.func @main() -> (i32, i32) {
  %four = arith.constant 4 : i32
  %known = call @closed(%four) : (i32) -> i32
  %unknown = call @open(%four) : (i32) -> i32
  return %known, %unknown : i32, i32
}
