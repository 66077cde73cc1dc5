// RUN: --pass-pipeline=builtin.module(builtin.module(llvm.func(sroa,mem2reg)))

// The functions are two modules down from the layout, and the passes run on them alone.
module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "big", i64 = dense<64> : vector<2xi64>, !llvm.ptr = dense<32> : vector<3xi64>>} {
  module {
    llvm.func @padded(%x: i64) -> i64 {
      %one = llvm.mlir.constant(1 : i32) : i32
      %slot = llvm.alloca %one x !llvm.struct<(i32, i64)> : (i32) -> !llvm.ptr
      %field = llvm.getelementptr %slot[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i32, i64)>
      llvm.store %x, %field : i64, !llvm.ptr
      %bytes = llvm.getelementptr %slot[8] : (!llvm.ptr) -> !llvm.ptr, i8
      %y = llvm.load %bytes : !llvm.ptr -> i64
      llvm.return %y : i64
    }
    llvm.func @first_bytes(%x: i64, %y: i8) -> i16 {
      %one = llvm.mlir.constant(1 : i32) : i32
      %slot = llvm.alloca %one x i64 : (i32) -> !llvm.ptr
      llvm.store %x, %slot : i64, !llvm.ptr
      llvm.store %y, %slot : i8, !llvm.ptr
      %z = llvm.load %slot : !llvm.ptr -> i16
      llvm.return %z : i16
    }
    llvm.func @narrow_pointer(%x: !llvm.ptr) -> f32 {
      %one = llvm.mlir.constant(1 : i32) : i32
      %slot = llvm.alloca %one x !llvm.ptr : (i32) -> !llvm.ptr
      llvm.store %x, %slot : !llvm.ptr, !llvm.ptr
      %y = llvm.load %slot : !llvm.ptr -> f32
      llvm.return %y : f32
    }
    llvm.func @operand_index(%x: i32) -> i32 {
      %one = llvm.mlir.constant(1 : i32) : i32
      %slot = llvm.alloca %one x !llvm.array<2 x i32> : (i32) -> !llvm.ptr
      %element = llvm.getelementptr %slot[0, %one] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.array<2 x i32>
      llvm.store %x, %element : i32, !llvm.ptr
      %y = llvm.load %element : !llvm.ptr -> i32
      llvm.return %y : i32
    }
  }
}
