// RUN: --canonicalize
func.func @narrow_first(%x: i8, %y: i8) -> (i32, i1, i16, i8, index) {
  %a = arith.extsi %x : i8 to i32
  %b = arith.extsi %y : i8 to i32
  %0 = arith.ori %a, %b : i32
  %1 = arith.cmpi ne, %a, %b : i32
  %2 = arith.trunci %a : i32 to i16
  %3 = arith.trunci %a : i32 to i8
  %4 = arith.index_cast %a : i32 to index
  return %0, %1, %2, %3, %4 : i32, i1, i16, i8, index
}

func.func @unlike_extensions(%x: i8, %y: i8) -> (i32, index) {
  %a = arith.extsi %x : i8 to i32
  %b = arith.extui %y : i8 to i32
  %0 = arith.ori %a, %b : i32
  %1 = arith.index_cast %b : i32 to index
  return %0, %1 : i32, index
}

func.func @through_index(%x: i32) -> i32 {
  %wide = arith.index_cast %x : i32 to index
  %0 = arith.index_cast %wide : index to i32
  return %0 : i32
}
