; ModuleID = 'LLVMDialectModule'
source_filename = "LLVMDialectModule"
target datalayout = "e-m:e-S128-n8:16-A5-Fn32-i64:64-f80:32:128-p270:32:32:32:32-p0:64:64:64:32"
target triple = "x86_64-unknown-linux-gnu"

module asm "a"
module asm "b"

%"a b" = type { i32, %in, %o }
%in = type <{ i8 }>
%o = type opaque

$any = comdat any

$g2 = comdat largest

@g = internal thread_local unnamed_addr addrspace(1) constant [2 x float] [float 1.500000e+00, float 0x4000CCCCC0000000], section "s", comdat($any), align 8
@g2 = hidden externally_initialized global i32 1, comdat
@g3 = external global %"a b"
@g4 = weak global i32 undef
@g5 = extern_weak global i32
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @k, ptr null }]

@al = private alias i32, ptr @g2

@ifn = ifunc void (), ptr @r

define ptr @r() {
  ret ptr @k
}

define void @k() {
  ret void
}

declare noundef zeroext i32 @d(ptr noalias nofree noundef nonnull readonly byval(i32) align 4 captures(none) dereferenceable(8), i32 inreg returned signext range(i32 0, -5), ...)

; Function Attrs: cold convergent inlinehint mustprogress noinline nounwind optnone willreturn memory(read, argmem: readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) alignstack(16) uwtable(sync) vscale_range(1,2)
define internal fastcc void @f(ptr %0, i1 %1, i32 %2) local_unnamed_addr #0 section "t" align 16 gc "gc" personality ptr @k !prof !7 !vec_type_hint !8 !work_group_size_hint !9 !reqd_work_group_size !10 !intel_reqd_sub_group_size !11 {
  %4 = load atomic volatile i32, ptr %0 syncscope("a") acquire, align 4, !invariant.load !12, !nontemporal !9, !invariant.group !12
  %5 = load ptr, ptr %0, align 8, !dereferenceable !13
  %6 = atomicrmw volatile and ptr %0, i32 %2 monotonic, align 4
  %7 = cmpxchg weak ptr %0, i32 %2, i32 %2 acq_rel monotonic, align 4
  fence seq_cst
  %8 = tail call noundef i32 (ptr, i32, ...) @d(ptr noundef %0, i32 %2) #1 [ "tag"(i32 %2) ]
  %9 = call i32 asm sideeffect alignstack inteldialect "a\0A", "=r,r"(i32 %2)
  %10 = alloca inalloca i64, i32 %2, align 8, addrspace(5)
  br i1 %1, label %11, label %18, !prof !14

11:                                               ; preds = %13, %20, %11, %18, %3
  %12 = phi i32 [ %21, %20 ], [ %19, %18 ], [ %2, %13 ], [ %6, %11 ], [ %2, %3 ]
  switch i32 %12, label %14 [
    i32 1, label %14
    i32 2, label %11
    i32 3, label %20
  ]

13:                                               ; No predecessors!
  br label %11

14:                                               ; preds = %11, %11
  invoke void @k()
          to label %15 unwind label %16

15:                                               ; preds = %14
  unreachable

16:                                               ; preds = %14
  %17 = landingpad { ptr, i32 }
          cleanup
          catch ptr null
  resume { ptr, i32 } %17

18:                                               ; preds = %3
  %19 = phi i32 [ %4, %3 ]
  br label %11

20:                                               ; preds = %11
  %21 = phi i32 [ %2, %11 ]
  br label %11
}

attributes #0 = { cold convergent inlinehint mustprogress noinline nounwind optnone willreturn memory(read, argmem: readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) alignstack=16 uwtable(sync) vscale_range(1,2) "a"="b" "aarch64_new_za" "aarch64_pstate_sm_enabled" "denormal-fp-math"="ieee" "fp-contract"="on" "frame-pointer"="all" "instrument-function-entry"="e" "no-infs-fp-math"="true" "prefer-vector-width"="1" "reciprocal-estimates"="a" "target-cpu"="x" "target-features"="+a,-b" "tune-cpu"="y" "zz" }
attributes #1 = { nounwind }

!llvm.ident = !{!0}
!llvm.commandline = !{!1}
!llvm.dependent-libraries = !{!2}
!llvm.module.flags = !{!3, !4, !5}
!llvm.linker.options = !{!6}

!0 = !{!"me"}
!1 = !{!"cc"}
!2 = !{!"m"}
!3 = !{i32 1, !"wchar_size", i32 4}
!4 = !{i32 1, !"x", !"y"}
!5 = !{i32 2, !"Debug Info Version", i32 3}
!6 = !{!"a", !"b"}
!7 = !{!"function_entry_count", i64 3}
!8 = !{i32 undef, i32 1}
!9 = !{i32 1}
!10 = !{i32 1, i32 2}
!11 = !{i32 2}
!12 = !{}
!13 = !{i64 4}
!14 = !{!"branch_weights", i32 1, i32 2}
