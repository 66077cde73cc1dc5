// RUN: --canonicalize
llvm.func @use(i16, i8)
llvm.func @but_no_shift_past_the_width() {
  %high = llvm.mlir.constant(-64 : i8) : i8
  %one = llvm.mlir.constant(1 : i8) : i8
  %eight = llvm.mlir.constant(8 : i8) : i8
  %0 = llvm.shl %high, %one : i8
  %1 = llvm.or %0, %one : i8
  %2 = llvm.zext %1 : i8 to i16
  %3 = llvm.shl %one, %eight : i8
  llvm.call @use(%2, %3) : (i16, i8) -> ()
  llvm.return
}
