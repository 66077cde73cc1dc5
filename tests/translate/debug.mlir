// Debug information, with a recursive type and an inlined call.

#file = #llvm.di_file<"list.c" in "/src">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C11, file = #file, producer = "cc", isOptimized = true, emissionKind = Full, nameTableKind = None>
#int = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
#self = #llvm.di_composite_type<recId = distinct[1]<>, isRecSelf = true>
#pointer = #llvm.di_derived_type<tag = DW_TAG_pointer_type, baseType = #self, sizeInBits = 64>
#next = #llvm.di_derived_type<tag = DW_TAG_member, name = "next", baseType = #pointer, sizeInBits = 64>
#row = #llvm.di_composite_type<tag = DW_TAG_array_type, baseType = #int, sizeInBits = 64, elements = #llvm.di_subrange<count = 2>>
#items = #llvm.di_derived_type<tag = DW_TAG_member, name = "items", baseType = #row, sizeInBits = 64, offsetInBits = 64>
#node = #llvm.di_composite_type<recId = distinct[1]<>, tag = DW_TAG_structure_type, name = "node", file = #file, line = 1, flags = "Public|TypePassByValue", sizeInBits = 128, elements = #next, #items>
#signature = #llvm.di_subroutine_type<types = #llvm.di_null_type, #node>
#outer = #llvm.di_subprogram<id = distinct[2]<>, compileUnit = #unit, scope = #file, name = "outer", file = #file, line = 5, scopeLine = 5, subprogramFlags = "Definition|Optimized", type = #signature>
#inner = #llvm.di_subprogram<id = distinct[3]<>, compileUnit = #unit, scope = #file, name = "inner", file = #file, line = 2, subprogramFlags = Definition, type = #signature>
#block = #llvm.di_lexical_block<scope = #outer, file = #file, line = 6, column = 3>
#variable = #llvm.di_local_variable<scope = #block, name = "n", file = #file, line = 6, type = #int>
#count = #llvm.di_global_variable<scope = #unit, name = "count", file = #file, line = 4, type = #int, isDefined = true>

llvm.mlir.global external @count(0 : i32) {dbg_exprs = [#llvm.di_global_variable_expression<var = #count, expr = <>>]} : i32

llvm.func @outer(%n: i32) {
  llvm.intr.dbg.value #variable #llvm.di_expression<[DW_OP_plus_uconst(1), DW_OP_stack_value]> = %n : i32 loc(fused<#block>["list.c":6:7])
  %twice = llvm.add %n, %n : i32 loc(callsite(fused<#inner>["list.c":3:1] at "list.c":7:2))
  llvm.return loc("list.c":8:1)
} loc(fused<#outer>["list.c":5:1])
