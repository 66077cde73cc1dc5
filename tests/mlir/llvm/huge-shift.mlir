// RUN: --canonicalize
llvm.func @f() -> i128 {
  %one = llvm.mlir.constant(1 : i128) : i128
  %amount = llvm.mlir.constant(18446744073709551619 : i128) : i128
  %0 = llvm.shl %one, %amount : i128
  llvm.return %0 : i128
}
