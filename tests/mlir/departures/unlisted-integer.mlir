// RUN: --sroa --mem2reg
// DIFFERS: unlisted-integer

// Byte 8 is the third field.
module attributes {dlti.dl_spec = #dlti.dl_spec<i64 = dense<64> : vector<2xi64>>} {
  llvm.func @f(%a: i32, %b: i32) -> i32 {
    %one = llvm.mlir.constant(1 : i32) : i32
    %slot = llvm.alloca %one x !llvm.struct<(i32, i32, i32)> : (i32) -> !llvm.ptr
    %second = llvm.getelementptr %slot[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i32, i32, i32)>
    %third = llvm.getelementptr %slot[0, 2] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i32, i32, i32)>
    llvm.store %a, %second : i32, !llvm.ptr
    llvm.store %b, %third : i32, !llvm.ptr
    %bytes = llvm.getelementptr %slot[8] : (!llvm.ptr) -> !llvm.ptr, i8
    %r = llvm.load %bytes : !llvm.ptr -> i32
    llvm.return %r : i32
  }
}
