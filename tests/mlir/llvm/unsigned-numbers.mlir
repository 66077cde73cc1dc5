// RUN: --split-input-file
// DIFFERS: mlir-opt adds a second error, about the attribute that it was parsing
// The largest numbers read back, and a negative one wraps around.
#file = #llvm.di_file<"a.c" in "/src">
module attributes {
  a.block = #llvm.di_lexical_block<scope = #file, line = -1, column = 4294967295>,
  a.bytes = #llvm.dereferenceable<bytes = 18446744073709551615>,
  a.expression = #llvm.di_expression<[DW_OP_constu(18446744073709551615), DW_OP_constu(-2)]>,
  a.member = #llvm.di_derived_type<sizeInBits = -1, alignInBits = -1, offsetInBits = -1, dwarfAddressSpace = -1>,
  a.pointer = !llvm.ptr<-1>,
  a.struct = #llvm.di_composite_type<line = -1, sizeInBits = -1, alignInBits = -1>,
  a.target = !llvm.target<"t", -1, 4294967295>
} {}
// -----
#scope = #llvm.di_lexical_block<scope = #llvm.di_file<"a.c" in "/src">, line = 4294967296>
// -----
#expression = #llvm.di_expression<[DW_OP_constu(18446744073709551616)]>
