// RUN: --convert-index-to-llvm
func.func @known_ranges(%small: i32, %any: index) -> (index, index) {
  %n = index.casts %small : i32 to index
  %four = index.constant 4
  %0 = index.ceildivs %n, %any
  %1 = index.floordivs %any, %four
  return %0, %1 : index, index
}
