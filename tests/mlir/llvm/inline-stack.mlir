// RUN: --inline
llvm.func @use(!llvm.ptr, !llvm.ptr)
llvm.func @callee(%n: i32, %copied: !llvm.ptr {llvm.byval = !llvm.struct<(i8, i32)>}) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %fixed = llvm.alloca %one x i8 : (i32) -> !llvm.ptr
  %sized = llvm.alloca %n x i8 : (i32) -> !llvm.ptr
  llvm.call @use(%fixed, %sized) : (!llvm.ptr, !llvm.ptr) -> ()
  llvm.call @use(%copied, %copied) : (!llvm.ptr, !llvm.ptr) -> ()
  llvm.return
}

llvm.func @in_a_loop_unless_forbidden(%n: i32, %p: !llvm.ptr) {
  llvm.br ^again
^again:
  llvm.call @callee(%n, %p) : (i32, !llvm.ptr) -> ()
  llvm.call @callee(%n, %p) {no_inline} : (i32, !llvm.ptr) -> ()
  llvm.br ^again
}
