// RUN: --sccp
// DIFFERS: mlir-opt does not fold `arith` on constants whose attributes have another type
func.func @through_a_branch() -> i64 {
  %even = llvm.mlir.constant(2 : i8) : i1
  %a = llvm.mlir.constant(7 : i8) : i64
  %b = llvm.mlir.constant(-3 : i8) : i64
  cf.cond_br %even, ^join(%a : i64), ^other
^other:
  cf.br ^join(%b : i64)
^join(%chosen: i64):
  %0 = arith.addi %chosen, %chosen : i64
  return %0 : i64
}
func.func @out_of_an_array() -> i64 {
  %bytes = llvm.mlir.constant(dense<[1, -2]> : tensor<2xi8>) : !llvm.array<2 x i64>
  %0 = llvm.extractvalue %bytes[1] : !llvm.array<2 x i64>
  %1 = arith.addi %0, %0 : i64
  return %1 : i64
}
