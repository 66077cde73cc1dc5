// RUN: --canonicalize
// DIFFERS: constant-width
func.func @is_extended_or_cut() -> (i64, i64, i64, i64, i8, i32) {
  %signless = llvm.mlir.constant(-3 : i8) : i64
  %unsigned = llvm.mlir.constant(200 : ui8) : i64
  %bool = llvm.mlir.constant(true) : i64
  %five = llvm.mlir.constant(5 : index) : i64
  %wide = llvm.mlir.constant(257 : i32) : i8
  %float = llvm.mlir.constant(1.0 : f32) : i32
  %0 = arith.addi %signless, %five : i64
  %1 = llvm.or %signless, %five : i64
  %2 = llvm.or %unsigned, %five : i64
  %3 = arith.addi %bool, %five : i64
  %4 = arith.addi %wide, %wide : i8
  %5 = arith.addi %float, %float : i32
  return %0, %1, %2, %3, %4, %5 : i64, i64, i64, i64, i8, i32
}
func.func @fills_a_vector() -> (vector<2xi65>, tensor<2xi65>, vector<2xi65>) {
  %a = llvm.mlir.constant(-1 : index) : i65
  %b = llvm.mlir.constant(42 : i8) : i65
  %0 = vector.from_elements %a, %b : vector<2xi65>
  %1 = tensor.from_elements %a, %b : tensor<2xi65>
  %2 = vector.broadcast %b : i65 to vector<2xi65>
  return %0, %1, %2 : vector<2xi65>, tensor<2xi65>, vector<2xi65>
}
func.func @takes_the_shape_of_its_value() -> i32 {
  %square = llvm.mlir.constant(dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>) : vector<4xi32>
  %0 = vector.extract %square[2] : i32 from vector<4xi32>
  return %0 : i32
}
func.func @but_no_other_elements() -> vector<2xi64> {
  %bytes = llvm.mlir.constant(dense<[1, 2]> : vector<2xi8>) : vector<2xi64>
  %0 = arith.addi %bytes, %bytes : vector<2xi64>
  return %0 : vector<2xi64>
}
func.func @chooses_a_branch(%wrong: i8, %right: i8) -> i8 {
  %even = llvm.mlir.constant(2 : i8) : i1
  %ones = llvm.mlir.constant(-1 : i8) : i32
  cf.cond_br %even, ^wrong, ^next
^next:
  cf.switch %ones : i32, [default: ^wrong, -1: ^right]
^wrong:
  return %wrong : i8
^right:
  return %right : i8
}
