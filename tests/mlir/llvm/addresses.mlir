// RUN: --canonicalize
llvm.func @use(!llvm.ptr, !llvm.ptr, !llvm.ptr, i1, i1)
llvm.func @constant_offsets_and_round_trips(%p: !llvm.ptr, %q: !llvm.ptr) {
  %zero = llvm.mlir.constant(0 : i64) : i64
  %two = llvm.mlir.constant(2 : i64) : i64
  %same = llvm.getelementptr %p[%zero] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  %further = llvm.getelementptr %p[%two] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  %there = llvm.addrspacecast %q : !llvm.ptr to !llvm.ptr<1>
  %back = llvm.addrspacecast %there : !llvm.ptr<1> to !llvm.ptr
  %equal = llvm.icmp "eq" %same, %p : !llvm.ptr
  %unknown = llvm.icmp "eq" %p, %q : !llvm.ptr
  llvm.call @use(%same, %further, %back, %equal, %unknown) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i1, i1) -> ()
  llvm.return
}
