// RUN: --inline

module attributes {dlti.dl_spec = #dlti.dl_spec<i64 = dense<64> : vector<2xi64>, "dlti.stack_alignment" = 128>} {
  llvm.func @writes(%p: !llvm.ptr {llvm.byval = !llvm.struct<(i8, i64)>}) {
    llvm.return
  }
  llvm.func @reads(%p: !llvm.ptr {llvm.byval = i64, llvm.align = 64}) attributes {memory_effects = #llvm.memory_effects<other = none, argMem = read, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>} {
    %x = llvm.load volatile %p : !llvm.ptr -> i64
    llvm.return
  }
  llvm.func @caller(%p: !llvm.ptr) {
    %one = llvm.mlir.constant(1 : i64) : i64
    %slot = llvm.alloca %one x i64 {alignment = 8} : (i64) -> !llvm.ptr
    llvm.call @writes(%p) : (!llvm.ptr) -> ()
    llvm.call @reads(%slot) : (!llvm.ptr) -> ()
    llvm.return
  }
}
