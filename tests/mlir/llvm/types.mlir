// RUN:
llvm.func @every_type(
  !llvm.ptr<5>, !llvm.array<3 x array<2 x f16>>, !llvm.struct<packed (i8, ptr)>, !llvm.struct<"hidden", opaque>,
  !llvm.struct<"chain", (i64, struct<"chain">)>, vector<[2]x!llvm.ptr>, !llvm.target<"spirv.Image", i8, 2>,
  !llvm.token, !llvm.ppc_fp128, ...) -> !llvm.struct<()>
llvm.func @follow(%link: !llvm.struct<"chain", (i64, struct<"chain">)>) -> i64 {
  %0 = llvm.extractvalue %link[1, 1, 0] : !llvm.struct<"chain", (i64, struct<"chain">)>
  llvm.return %0 : i64
}
