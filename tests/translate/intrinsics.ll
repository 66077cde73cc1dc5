; ModuleID = 'LLVMDialectModule'
source_filename = "LLVMDialectModule"

define void @f(float %0, i32 %1, ptr %2, <4 x float> %3, <4 x i1> %4, <4 x ptr> %5, double %6, ...) {
  %8 = call reassoc nnan float @llvm.sqrt.f32(float %0)
  %9 = call <4 x float> @llvm.powi.v4f32.i32(<4 x float> %3, i32 %1)
  %10 = call { float, i32 } @llvm.frexp.f32.i32(float %0)
  %11 = call i32 @llvm.ctlz.i32(i32 %1, i1 true)
  %12 = call { i32, i1 } @llvm.smul.with.overflow.i32(i32 %1, i32 %1)
  %13 = call i2 @llvm.scmp.i2.i32(i32 %1, i32 %1)
  call void @llvm.memcpy.p0.p0.i32(ptr align 4 %2, ptr %2, i32 %1, i1 false)
  call void @llvm.memcpy.inline.p0.p0.i64(ptr %2, ptr %2, i64 8, i1 true)
  call void @llvm.prefetch.p0(ptr %2, i32 0, i32 3, i32 1)
  %14 = call ptr @llvm.invariant.start.p0(i64 4, ptr %2)
  call void @llvm.invariant.end.p0(ptr %14, i64 4, ptr %2)
  %15 = call <4 x float> @llvm.masked.load.v4f32.p0(ptr align 4 %2, <4 x i1> %4, <4 x float> poison), !nontemporal !1
  call void @llvm.masked.scatter.v4f32.v4p0(<4 x float> %3, <4 x ptr> align 8 %5, <4 x i1> %4)
  %16 = call float @llvm.vector.reduce.fadd.v4f32(float %0, <4 x float> %3)
  %17 = call <2 x float> @llvm.vector.extract.v2f32.v4f32(<4 x float> %3, i64 2)
  %18 = call <4 x float> @llvm.vector.insert.v4f32.v2f32(<4 x float> %3, <2 x float> %17, i64 0)
  %19 = call <4 x float> @llvm.matrix.multiply.v4f32.v4f32.v4f32(<4 x float> %3, <4 x float> %3, i32 2, i32 2, i32 2)
  %20 = call <4 x float> @llvm.vp.fadd.v4f32(<4 x float> %3, <4 x float> %3, <4 x i1> %4, i32 %1)
  %21 = call float @llvm.experimental.constrained.fptrunc.f32.f64(double %6, metadata !"round.towardzero", metadata !"fpexcept.ignore") #10
  %22 = call i32 @llvm.expect.with.probability.i32(i32 %1, i32 %1, double 5.000000e-01)
  %23 = call float @llvm.round.f32(float %0)
  %24 = call float @llvm.sqrt.f32(float %8)
  call void @llvm.va_start.p0(ptr %2)
  ret void
}

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.sqrt.f32(float) #0

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare <4 x float> @llvm.powi.v4f32.i32(<4 x float>, i32) #0

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare { float, i32 } @llvm.frexp.f32.i32(float) #0

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.ctlz.i32(i32, i1 immarg) #1

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare { i32, i1 } @llvm.smul.with.overflow.i32(i32, i32) #0

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare range(i2 -1, -2) i2 @llvm.scmp.i2.i32(i32, i32) #0

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: readwrite)
declare void @llvm.memcpy.p0.p0.i32(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i32, i1 immarg) #2

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: readwrite)
declare void @llvm.memcpy.inline.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #2

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite, inaccessiblemem: readwrite)
declare void @llvm.prefetch.p0(ptr readonly captures(none), i32 immarg, i32 immarg, i32 immarg) #3

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare ptr @llvm.invariant.start.p0(i64 immarg, ptr captures(none)) #4

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.invariant.end.p0(ptr, i64 immarg, ptr captures(none)) #4

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: read)
declare <4 x float> @llvm.masked.load.v4f32.p0(ptr captures(none), <4 x i1>, <4 x float>) #5

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(write)
declare void @llvm.masked.scatter.v4f32.v4p0(<4 x float>, <4 x ptr>, <4 x i1>) #6

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.vector.reduce.fadd.v4f32(float, <4 x float>) #1

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare <2 x float> @llvm.vector.extract.v2f32.v4f32(<4 x float>, i64 immarg) #1

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare <4 x float> @llvm.vector.insert.v4f32.v2f32(<4 x float>, <2 x float>, i64 immarg) #1

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare <4 x float> @llvm.matrix.multiply.v4f32.v4f32.v4f32(<4 x float>, <4 x float>, i32 immarg, i32 immarg, i32 immarg) #1

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare <4 x float> @llvm.vp.fadd.v4f32(<4 x float>, <4 x float>, <4 x i1>, i32) #1

; Function Attrs: nocallback nofree nosync nounwind strictfp willreturn memory(inaccessiblemem: readwrite)
declare float @llvm.experimental.constrained.fptrunc.f32.f64(double, metadata, metadata) #7

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(none)
declare i32 @llvm.expect.with.probability.i32(i32, i32, double immarg) #8

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.round.f32(float) #0

; Function Attrs: nocallback nofree nosync nounwind willreturn
declare void @llvm.va_start.p0(ptr) #9

attributes #0 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }
attributes #3 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite, inaccessiblemem: readwrite) }
attributes #4 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #5 = { nocallback nofree nosync nounwind willreturn memory(argmem: read) }
attributes #6 = { nocallback nofree nosync nounwind willreturn memory(write) }
attributes #7 = { nocallback nofree nosync nounwind strictfp willreturn memory(inaccessiblemem: readwrite) }
attributes #8 = { nocallback nofree nosync nounwind willreturn memory(none) }
attributes #9 = { nocallback nofree nosync nounwind willreturn }
attributes #10 = { strictfp }

!llvm.module.flags = !{!0}

!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = !{i32 1}
