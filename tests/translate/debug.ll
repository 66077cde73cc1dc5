; ModuleID = 'LLVMDialectModule'
source_filename = "LLVMDialectModule"

@count = global i32 0, !dbg !0

define void @outer(i32 %0) !dbg !7 {
    #dbg_value(i32 %0, !18, !DIExpression(DW_OP_plus_uconst, 1, DW_OP_stack_value), !20)
  %2 = add i32 %0, %0, !dbg !21
  ret void, !dbg !24
}

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!6}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(name: "count", scope: !2, file: !3, line: 4, type: !5, isLocal: false, isDefinition: true)
!2 = distinct !DICompileUnit(language: DW_LANG_C11, file: !3, producer: "cc", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, globals: !4, nameTableKind: None)
!3 = !DIFile(filename: "list.c", directory: "/src")
!4 = !{!0}
!5 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!6 = !{i32 2, !"Debug Info Version", i32 3}
!7 = distinct !DISubprogram(name: "outer", scope: !3, file: !3, line: 5, type: !8, scopeLine: 5, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2)
!8 = !DISubroutineType(types: !9)
!9 = !{null, !10}
!10 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "node", file: !3, line: 1, size: 128, flags: DIFlagPublic | DIFlagTypePassByValue, elements: !11)
!11 = !{!12, !14}
!12 = !DIDerivedType(tag: DW_TAG_member, name: "next", baseType: !13, size: 64)
!13 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !10, size: 64)
!14 = !DIDerivedType(tag: DW_TAG_member, name: "items", baseType: !15, size: 64, offset: 64)
!15 = !DICompositeType(tag: DW_TAG_array_type, baseType: !5, size: 64, elements: !16)
!16 = !{!17}
!17 = !DISubrange(count: 2)
!18 = !DILocalVariable(name: "n", scope: !19, file: !3, line: 6, type: !5)
!19 = distinct !DILexicalBlock(scope: !7, file: !3, line: 6, column: 3)
!20 = !DILocation(line: 6, column: 7, scope: !19)
!21 = !DILocation(line: 3, column: 1, scope: !22, inlinedAt: !23)
!22 = distinct !DISubprogram(name: "inner", scope: !3, file: !3, line: 2, type: !8, spFlags: DISPFlagDefinition, unit: !2)
!23 = !DILocation(line: 7, column: 2, scope: !7)
!24 = !DILocation(line: 8, column: 1, scope: !7)
