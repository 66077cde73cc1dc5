// An instruction whose operands are constants becomes a constant.

llvm.mlir.global internal @table(dense<[[1, 2, 3], [0, 0, 0]]> : tensor<2x3xi32>) : !llvm.array<2 x array<3 x i32>>
llvm.mlir.global internal constant @text("a\"b\\\n\00")
llvm.mlir.global internal @ones(dense<1.0> : tensor<2x2xf64>) : !llvm.array<2 x vector<2xf64>>
llvm.mlir.global internal @few(sparse<[[1]], [2.5]> : tensor<3xf32>) : !llvm.array<3 x f32>
llvm.mlir.global internal @blob(dense_resource<bytes> : tensor<2xi16>) : !llvm.array<2 x i16>
llvm.mlir.global internal @bits(dense<[true, false]> : tensor<2xi1>) : !llvm.array<2 x i1>
llvm.mlir.global internal @pairs(dense<[(1.0, 2.0), (3.0, 4.0)]> : tensor<2xcomplex<f32>>) : !llvm.array<2 x struct<(f32, f32)>>
llvm.mlir.global internal @record() : !llvm.struct<(ptr, i8)> {
  %none = llvm.mlir.undef : !llvm.struct<(ptr, i8)>
  %table = llvm.mlir.addressof @table : !llvm.ptr
  %inner = llvm.getelementptr %table[0, 1, 2] : (!llvm.ptr) -> !llvm.ptr, !llvm.array<2 x array<3 x i32>>
  %whole = llvm.insertvalue %inner, %none[0] : !llvm.struct<(ptr, i8)>
  llvm.return %whole : !llvm.struct<(ptr, i8)>
}
llvm.func @use(...)

llvm.func @integers() {
  %zero = llvm.mlir.constant(0 : i8) : i8
  %seven = llvm.mlir.constant(7 : i8) : i8
  %big = llvm.mlir.constant(-100 : i8) : i8
  %undef = llvm.mlir.undef : i8
  %0 = llvm.mul %seven, %big overflow<nsw> : i8
  %1 = llvm.udiv %big, %seven : i8
  %2 = llvm.srem %big, %zero : i8
  %3 = llvm.shl %seven, %big : i8
  %4 = llvm.or %undef, %seven : i8
  %5 = llvm.and %seven, %undef : i8
  %6 = llvm.icmp "ult" %seven, %big : i8
  %7 = llvm.select %6, %0, %1 : i1, i8
  %8 = llvm.sext %big : i8 to i128
  llvm.call @use(%0, %1, %2, %3, %4, %5, %6, %7, %8) vararg(!llvm.func<void (...)>) : (i8, i8, i8, i8, i8, i8, i1, i8, i128) -> ()
  llvm.return
}

llvm.func @floats() {
  %one = llvm.mlir.constant(1.0 : f32) : f32
  %three = llvm.mlir.constant(3.0e20 : f32) : f32
  %nan = llvm.mlir.constant(0x7FC00001 : f32) : f32
  %tiny = llvm.mlir.constant(4.9e-324 : f64) : f64
  %0 = llvm.fdiv %one, %three : f32
  %1 = llvm.fptrunc %one : f32 to f16
  %2 = llvm.fpext %0 : f32 to f80
  %3 = llvm.fpext %0 : f32 to f128
  %4 = llvm.fptosi %three : f32 to i32
  %5 = llvm.fcmp "une" %nan, %one : f32
  %6 = llvm.fneg %one : f32
  llvm.call @use(%0, %1, %2, %3, %4, %5, %6, %nan, %tiny) vararg(!llvm.func<void (...)>) : (f32, f16, f80, f128, i32, i1, f32, f32, f64) -> ()
  llvm.return
}

llvm.func @vectors() {
  %lanes = llvm.mlir.constant(dense<[1, 2, 3, 4]> : vector<4xi16>) : vector<4xi16>
  %poison = llvm.mlir.poison : vector<4xi16>
  %scalable = llvm.mlir.constant(dense<2> : vector<[2]xi32>) : vector<[2]xi32>
  %two = llvm.mlir.constant(2 : i32) : i32
  %0 = llvm.extractelement %lanes[%two : i32] : vector<4xi16>
  %1 = llvm.insertelement %0, %poison[%two : i32] : vector<4xi16>
  %2 = llvm.shufflevector %1, %poison [2, 2, 2, 2] : vector<4xi16>
  %3 = llvm.shufflevector %lanes, %2 [0, -1, 5] : vector<4xi16>
  %4 = llvm.icmp "slt" %lanes, %2 : vector<4xi16>
  %5 = llvm.bitcast %lanes : vector<4xi16> to vector<2xi32>
  %6 = llvm.add %scalable, %scalable : vector<[2]xi32>
  llvm.call @use(%1, %2, %3, %4, %5, %6) vararg(!llvm.func<void (...)>) : (vector<4xi16>, vector<4xi16>, vector<3xi16>, vector<4xi1>, vector<2xi32>, vector<[2]xi32>) -> ()
  llvm.return
}

llvm.func @addresses() {
  %null = llvm.mlir.zero : !llvm.ptr
  %table = llvm.mlir.addressof @table : !llvm.ptr
  %three = llvm.mlir.constant(3 : i64) : i64
  %end = llvm.getelementptr %null[3] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i8, f64)>
  %size = llvm.ptrtoint %end : !llvm.ptr to i64
  %past = llvm.getelementptr %table[100] : (!llvm.ptr) -> !llvm.ptr, i32
  %back = llvm.getelementptr %past[-99] : (!llvm.ptr) -> !llvm.ptr, i32
  %start = llvm.ptrtoint %table : !llvm.ptr to i64
  %later = llvm.ptrtoint %past : !llvm.ptr to i64
  %distance = llvm.sub %later, %start : i64
  %sum = llvm.add %three, %start : i64
  %product = llvm.mul %three, %start : i64
  %is_null = llvm.icmp "eq" %table, %null : !llvm.ptr
  llvm.call @use(%size, %past, %back, %distance, %sum, %product, %is_null) vararg(!llvm.func<void (...)>) : (i64, !llvm.ptr, !llvm.ptr, i64, i64, i64, i1) -> ()
  llvm.return
}

{-# dialect_resources: { builtin: { bytes: "0x020000000100FFFF" } } #-}
