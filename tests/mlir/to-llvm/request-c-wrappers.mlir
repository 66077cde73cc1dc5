// RUN: --llvm-request-c-wrappers --convert-func-to-llvm
func.func @same(%x: i8) -> i8 {
  return %x : i8
}
