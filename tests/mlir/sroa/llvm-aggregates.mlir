// RUN: --sroa

!record = !llvm.struct<(i8, array<2 x f32>, i64)>

llvm.func @nested(%x: f32) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x !record : (i32) -> !llvm.ptr
  %at = llvm.getelementptr %slot[0, 1, 1] : (!llvm.ptr) -> !llvm.ptr, !record
  llvm.store %x, %at : f32, !llvm.ptr
  %promise = llvm.intr.invariant.start 4, %at : !llvm.ptr
  llvm.intr.invariant.end %promise, 4, %at : !llvm.ptr
  llvm.return
}

llvm.func @only_used_parts_are_written(%byte: i8, %in: !llvm.ptr) -> i64 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %size = llvm.mlir.constant(24 : i32) : i32
  %some = llvm.mlir.constant(14 : i32) : i32
  %slot = llvm.alloca %one x !llvm.array<3 x i64> : (i32) -> !llvm.ptr
  "llvm.intr.memcpy"(%slot, %in, %size) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
  "llvm.intr.memset"(%slot, %byte, %some) <{isVolatile = false}> : (!llvm.ptr, i8, i32) -> ()
  %at = llvm.getelementptr %slot[8] : (!llvm.ptr) -> !llvm.ptr, i8
  %0 = llvm.load %at : !llvm.ptr -> i64
  llvm.return %0 : i64
}

llvm.func @all_stay(%i: i32, %x: i64) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %overrun = llvm.alloca %one x !record : (i32) -> !llvm.ptr
  llvm.store %x, %overrun : i64, !llvm.ptr
  %indexed = llvm.alloca %one x !llvm.array<2 x i64> : (i32) -> !llvm.ptr
  %at = llvm.getelementptr %indexed[0, %i] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.array<2 x i64>
  llvm.store %x, %at : i64, !llvm.ptr
  %long = llvm.alloca %one x !llvm.array<4000000000 x i64> : (i32) -> !llvm.ptr
  llvm.store %x, %long : i64, !llvm.ptr
  llvm.return
}
