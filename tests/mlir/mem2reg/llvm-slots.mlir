// RUN: --mem2reg
// DIFFERS: partial-store, huge-slot

llvm.func @other_types(%x: f64) -> i16 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x i64 : (i32) -> !llvm.ptr
  llvm.intr.lifetime.start %slot : !llvm.ptr
  llvm.store %x, %slot : f64, !llvm.ptr
  %low = llvm.load %slot : !llvm.ptr -> i16
  llvm.intr.lifetime.end %slot : !llvm.ptr
  llvm.return %low : i16
}

llvm.func @fill_and_copy(%byte: i8, %out: !llvm.ptr) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %four = llvm.mlir.constant(4 : i32) : i32
  %slot = llvm.alloca %one x f32 : (i32) -> !llvm.ptr
  "llvm.intr.memset"(%slot, %byte, %four) <{isVolatile = false}> : (!llvm.ptr, i8, i32) -> ()
  "llvm.intr.memcpy"(%out, %slot, %four) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
  llvm.return
}

// The upper bytes of the first store must reach the load along both paths.
llvm.func @part_stored_after_a_join(%p: i1, %a: i32, %b: i32, %low: i8) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %a, %slot : i32, !llvm.ptr
  llvm.cond_br %p, ^other, ^join
^other:
  llvm.store %b, %slot : i32, !llvm.ptr
  llvm.br ^join
^join:
  llvm.store %low, %slot : i8, !llvm.ptr
  %all = llvm.load %slot : !llvm.ptr -> i32
  llvm.return %all : i32
}

llvm.func @all_stay(%byte: i8) -> i64 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %volatile = llvm.alloca %one x i8 : (i32) -> !llvm.ptr
  llvm.store volatile %byte, %volatile : i8, !llvm.ptr
  %wider_than_any_integer = llvm.alloca %one x vector<268435456xi8> : (i32) -> !llvm.ptr
  llvm.store %byte, %wider_than_any_integer : i8, !llvm.ptr
  %too_small = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  %wide = llvm.load %too_small : !llvm.ptr -> i64
  llvm.return %wide : i64
}
