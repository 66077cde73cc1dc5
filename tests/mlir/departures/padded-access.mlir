// RUN: --mem2reg
// DIFFERS: padded-access

llvm.func @f(%a: vector<3xi32>) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x vector<3xi32> : (i32) -> !llvm.ptr
  llvm.store %a, %slot : vector<3xi32>, !llvm.ptr
  %r = llvm.load %slot : !llvm.ptr -> i32
  llvm.return %r : i32
}
