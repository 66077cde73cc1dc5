// RUN: --split-input-file
// DIFFERS: mlir-opt adds a second error, about the attribute that it was parsing
module attributes {my.node = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "b", encoding = DW_ATE_UTF>} {}
// -----
module attributes {my.node = #llvm.di_basic_type<tag = DW_TAG_base, name = "b">} {}
// -----
module attributes {my.node = #llvm.di_basic_type<name = "b", encoding = DW_TAG_member>} {}
// -----
module attributes {my.node = #llvm.di_subroutine_type<callingConvention = DW_CC_unusual>} {}
// -----
module attributes {my.node = #llvm.di_expression<[DW_OP_lit32]>} {}
