// RUN: --mem2reg
// DIFFERS: huge-slot

llvm.func @f(%a: vector<1048576xi32>) -> i8 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x vector<1048576xi32> : (i32) -> !llvm.ptr
  llvm.store %a, %slot : vector<1048576xi32>, !llvm.ptr
  %r = llvm.load %slot : !llvm.ptr -> i8
  llvm.return %r : i8
}
