// RUN: --inline
llvm.mlir.global private @aligned(0 : i32) {alignment = 32 : i64} : i32
llvm.mlir.global private @loose(0 : i32) {alignment = 8 : i64} : i32
llvm.func @peek(%p: !llvm.ptr {llvm.byval = i32, llvm.align = 32 : i64}) -> i32 attributes {
    memory_effects = #llvm.memory_effects<other = none, argMem = read, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>} {
  %0 = llvm.load %p : !llvm.ptr -> i32
  llvm.return %0 : i32
}
llvm.func @copies_only_the_loose_one() -> i32 {
  %a = llvm.mlir.addressof @aligned : !llvm.ptr
  %b = llvm.mlir.addressof @loose : !llvm.ptr
  %0 = llvm.call @peek(%a) : (!llvm.ptr) -> i32
  %1 = llvm.call @peek(%b) : (!llvm.ptr) -> i32
  %2 = llvm.add %0, %1 : i32
  llvm.return %2 : i32
}
