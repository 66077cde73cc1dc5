// RUN: --mem2reg
// DIFFERS: partial-store

llvm.func @f(%c: i1, %a: i32, %b: i32, %low: i8) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %a, %slot : i32, !llvm.ptr
  llvm.cond_br %c, ^other, ^join
^other:
  llvm.store %b, %slot : i32, !llvm.ptr
  llvm.br ^join
^join:
  llvm.store %low, %slot : i8, !llvm.ptr
  %r = llvm.load %slot : !llvm.ptr -> i32
  llvm.return %r : i32
}
