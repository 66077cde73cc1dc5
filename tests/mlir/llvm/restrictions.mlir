// RUN: --split-input-file
llvm.func @slot(%n: i64) {
  %slot = llvm.alloca %n x !llvm.target<"chip.state"> : (i64) -> !llvm.ptr
  llvm.return
}
// -----
llvm.mlir.global external @state() : !llvm.target<"aarch64.svcount">
// -----
%zero = llvm.mlir.zero : !llvm.target<"chip.state">
// -----
module attributes {llvm.data_layout = "e-q8"} {}
// -----
module attributes {llvm.data_layout = "e-i64:48"} {}
// -----
module attributes {llvm.data_layout = "e-p:64:64:32"} {}
// -----
module attributes {llvm.data_layout = "e-m:e-p270:32:32-i64:64-a:0:32-n8:16:32-S128"} {}
// -----
module attributes {my.scope = #llvm.alias_scope<id = 3, domain = <id = "all">>} {}
// -----
module attributes {my.range = #llvm.constant_range<i128, -1, 18446744073709551616>} {}
// -----
module attributes {my.range = #llvm.constant_range<i8, i8, 4>} {}
// -----
module attributes {my.range = #llvm.constant_range<i8, true, 4>} {}
// -----
llvm.module_flags [#llvm.mlir.module_flag<error, "sizes", [4]>]
// -----
llvm.module_flags [#llvm.mlir.module_flag<append, "CG Profile", 4>]
// -----
llvm.func @hides(!llvm.struct<"cell", (i8)>, !llvm.struct<"cell", opaque>)
// -----
llvm.func @reads(%p: !llvm.ptr) {
  %n = llvm.load %p dereferenceable<bytes = 4> : !llvm.ptr -> i32
  llvm.return
}
// -----
func.func private @number(i32 {llvm.noalias})
// -----
func.func private @not_yet_lowered(memref<f32> {llvm.noalias})
// -----
func.func private @result() -> (memref<f32> {llvm.readonly})
// -----
#scope = #llvm.di_subprogram<name = "again">
llvm.func @again() {
  llvm.call @again() : () -> () loc(unknown)
  llvm.return
} loc(fused<#scope>["again.c":1:1])
