// RUN:
#file = #llvm.di_file<"sum.c" in "/src">
#int = #llvm.di_basic_type<name = "int", tag = DW_TAG_base_type, sizeInBits = 32, encoding = DW_ATE_signed>
#sum = #llvm.di_subprogram<name = "sum", file = #file, line = 0, subprogramFlags = "Optimized|Definition", type = <types = #int, #int>>
#total = #llvm.di_local_variable<scope = #sum, name = "total", type = #int>
#char = #llvm.tbaa_type_desc<id = "char", members = {<#llvm.tbaa_root<id = "C">, 0>}>
llvm.func @sum(%p: !llvm.ptr) {
  %0 = llvm.load %p {tbaa = [#llvm.tbaa_tag<base_type = #char, access_type = #char, offset = 0>]} : !llvm.ptr -> i32
  llvm.intr.dbg.value #total #llvm.di_expression<[DW_OP_LLVM_fragment(0, 16)]> = %0 : i32
  llvm.br ^again
^again:
  llvm.br ^again {loop_annotation = #llvm.loop_annotation<unroll = <count = 4 : i32>, mustProgress = false>}
}
