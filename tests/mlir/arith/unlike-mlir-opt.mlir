// RUN: --canonicalize
// DIFFERS: index-cast-round-trip, merged-constants-wrap, merged-truncation-flags, double-rounding
// DIFFERS: dynamic-constant, compared-difference, atan2-of-zeros, truncated-infinity
// Each function is one that mlir-opt changes the meaning of; docs/differences.md lists them.
func.func @index_through_narrower(%i: index) -> index {
  %low = arith.index_castui %i : index to i32
  %0 = arith.index_castui %low : i32 to index
  return %0 : index
}

func.func @merged_constant_wraps(%x: i8) -> i8 {
  %c = arith.constant 100 : i8
  %sum = arith.addi %x, %c overflow<nsw, nuw> : i8
  %0 = arith.addi %sum, %c overflow<nsw, nuw> : i8
  return %0 : i8
}

func.func @first_truncation_promised_nothing(%x: i32) -> i8 {
  %half = arith.trunci %x : i32 to i16
  %0 = arith.trunci %half overflow<nuw> : i16 to i8
  return %0 : i8
}

func.func @rounds_twice(%x: i64) -> f32 {
  %double = arith.sitofp %x : i64 to f64
  %0 = arith.truncf %double : f64 to f32
  return %0 : f32
}

func.func @no_constant_of_unknown_size(%x: tensor<?xi8>) -> tensor<?xi8> {
  %0 = arith.xori %x, %x : tensor<?xi8>
  return %0 : tensor<?xi8>
}

func.func @difference_may_wrap(%x: index, %y: index) -> i1 {
  %zero = index.constant 0
  %less = index.sub %x, %y
  %0 = index.cmp ult(%less, %zero)
  return %0 : i1
}

func.func @angle_of_the_origin() -> f32 {
  %zero = arith.constant 0.0 : f32
  %0 = math.atan2 %zero, %zero : f32
  return %0 : f32
}

func.func @no_infinity() -> f4E2M1FN {
  %infinity = arith.constant 0x7F800000 : f32
  %0 = arith.truncf %infinity : f32 to f4E2M1FN
  return %0 : f4E2M1FN
}
