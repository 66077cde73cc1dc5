; ModuleID = 'LLVMDialectModule'
source_filename = "LLVMDialectModule"

define void @f(ptr %0, i1 %1) {
  call void @llvm.experimental.noalias.scope.decl(metadata !1)
  %3 = load ptr, ptr %0, align 8, !tbaa !4, !alias.scope !1, !noalias !7, !nontemporal !9, !dereferenceable_or_null !10, !llvm.access.group !11
  store i1 %1, ptr %0, align 1, !llvm.access.group !12, !mmra !14
  br label %4

4:                                                ; preds = %4, %2
  br i1 %1, label %4, label %5, !prof !15, !llvm.loop !16

5:                                                ; preds = %4
  ret void
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite)
declare void @llvm.experimental.noalias.scope.decl(metadata) #0

attributes #0 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite) }

!llvm.module.flags = !{!0}

!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = !{!2}
!2 = distinct !{!2, !3, !"sc"}
!3 = distinct !{!3, !"dom"}
!4 = !{!5, !5, i64 0, i64 1}
!5 = !{!"int", !6, i64 0}
!6 = !{!"root"}
!7 = !{!2, !8}
!8 = !{!"name", !3}
!9 = !{i32 1}
!10 = !{i64 8}
!11 = !{!12, !13}
!12 = distinct !{}
!13 = distinct !{}
!14 = !{!"a", !"b"}
!15 = !{!"branch_weights", i32 1, i32 2}
!16 = distinct !{!16, !17, !18, !19, !20, !21, !22, !23, !26, !27, !28, !29, !30, !31, !32, !33, !34, !35, !36, !37, !38, !39, !40, !41, !42, !43, !44, !45, !46, !47, !48, !49, !50, !51, !52, !53, !54}
!17 = !{!"llvm.loop.mustprogress"}
!18 = !{!"llvm.loop.isvectorized", i32 0}
!19 = !{!"llvm.loop.vectorize.enable", i1 false}
!20 = !{!"llvm.loop.vectorize.predicate.enable", i1 true}
!21 = !{!"llvm.loop.vectorize.scalable.enable", i1 false}
!22 = !{!"llvm.loop.vectorize.width", i32 4}
!23 = !{!"llvm.loop.vectorize.followup_vectorized", !24}
!24 = distinct !{!24, !25}
!25 = !{!"llvm.loop.disable_nonforced"}
!26 = !{!"llvm.loop.vectorize.followup_epilogue", !24}
!27 = !{!"llvm.loop.vectorize.followup_all", !24}
!28 = !{!"llvm.loop.interleave.count", i32 2}
!29 = !{!"llvm.loop.unroll.enable"}
!30 = !{!"llvm.loop.unroll.count", i32 3}
!31 = !{!"llvm.loop.unroll.runtime.disable", i1 true}
!32 = !{!"llvm.loop.unroll.full"}
!33 = !{!"llvm.loop.unroll.followup_unrolled", !24}
!34 = !{!"llvm.loop.unroll.followup_remainder", !24}
!35 = !{!"llvm.loop.unroll.followup_all", !24}
!36 = !{!"llvm.loop.unroll_and_jam.disable"}
!37 = !{!"llvm.loop.unroll_and_jam.count", i32 2}
!38 = !{!"llvm.loop.unroll_and_jam.followup_outer", !24}
!39 = !{!"llvm.loop.unroll_and_jam.followup_inner", !24}
!40 = !{!"llvm.loop.unroll_and_jam.followup_remainder_outer", !24}
!41 = !{!"llvm.loop.unroll_and_jam.followup_remainder_inner", !24}
!42 = !{!"llvm.loop.unroll_and_jam.followup_all", !24}
!43 = !{!"llvm.licm.disable"}
!44 = !{!"llvm.loop.licm_versioning.disable"}
!45 = !{!"llvm.loop.distribute.enable", i1 false}
!46 = !{!"llvm.loop.distribute.followup_coincident", !24}
!47 = !{!"llvm.loop.distribute.followup_sequential", !24}
!48 = !{!"llvm.loop.distribute.followup_fallback", !24}
!49 = !{!"llvm.loop.distribute.followup_all", !24}
!50 = !{!"llvm.loop.pipeline.disable", i1 true}
!51 = !{!"llvm.loop.pipeline.initiationinterval", i32 1}
!52 = !{!"llvm.loop.peeled.count", i32 2}
!53 = !{!"llvm.loop.unswitch.partial.disable"}
!54 = !{!"llvm.loop.parallel_accesses", !12, !13}
