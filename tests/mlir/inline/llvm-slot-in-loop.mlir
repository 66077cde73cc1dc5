// RUN: --inline
// DIFFERS: inline-slot-in-loop
// Each thread and each iteration has its own slot, and frees it.
llvm.func @use(!llvm.ptr)
llvm.func @by_value(%own: !llvm.ptr {llvm.byval = i64}) {
  llvm.call @use(%own) : (!llvm.ptr) -> ()
  llvm.return
}
llvm.func @scratch() {
  %one = llvm.mlir.constant(1 : i64) : i64
  %room = llvm.alloca %one x i64 : (i64) -> !llvm.ptr
  llvm.call @use(%room) : (!llvm.ptr) -> ()
  llvm.return
}
func.func @main(%shared: !llvm.ptr, %from: index, %to: index) {
  scf.forall (%worker) in (12) {
    llvm.call @by_value(%shared) : (!llvm.ptr) -> ()
  }
  scf.for %i = %from to %to step %to {
    llvm.call @scratch() : () -> ()
  }
  return
}
