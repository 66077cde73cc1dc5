// RUN: --convert-index-to-llvm
// DIFFERS: extreme-dividend
func.func @any_operands(%n: index, %m: index) -> (index, index) {
  %0 = index.ceildivs %n, %m
  %1 = index.floordivs %n, %m
  return %0, %1 : index, index
}
