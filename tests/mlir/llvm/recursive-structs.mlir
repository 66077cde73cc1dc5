// RUN: --split-input-file --verify-roundtrip
// Structs that refer to each other are spelled from either end.
llvm.func @either_end(
  !llvm.struct<"tree", (array<2 x struct<"branch", (i8, struct<"tree">)>>)>,
  !llvm.struct<"branch", (i8, struct<"tree", (array<2 x struct<"branch">>)>)>)
// -----
llvm.func @was_opaque(!llvm.struct<"link", opaque>, !llvm.struct<"link", (struct<"link">)>)
// -----
llvm.func @other_field(!llvm.struct<"link", (i8, struct<"link">)>, !llvm.struct<"link", (i16, struct<"link">)>)
// -----
llvm.func @other_layout(!llvm.struct<"link", (struct<"link">)>, !llvm.struct<"link", packed (struct<"link">)>)
// -----
llvm.func @other_length(!llvm.struct<"link", (array<1 x struct<"link">>)>, !llvm.struct<"link", (array<2 x struct<"link">>)>)
// -----
llvm.func @no_longer_recursive(!llvm.struct<"link", (struct<"link">)>, !llvm.struct<"link", (ptr)>)
