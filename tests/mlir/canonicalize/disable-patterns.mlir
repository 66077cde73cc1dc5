// RUN: --canonicalize=disable-patterns=AddIAddConstant
// DIFFERS: passlab also takes the name of a pattern without its C++ namespaces
func.func @chain(%x: i32) -> (i32, i32) {
  %one = arith.constant 1 : i32
  %a = arith.addi %x, %one : i32
  %kept = arith.addi %a, %one : i32
  %merged = arith.subi %a, %one : i32
  return %kept, %merged : i32, i32
}
