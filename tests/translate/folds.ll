; ModuleID = 'LLVMDialectModule'
source_filename = "LLVMDialectModule"

@table = internal global [2 x [3 x i32]] [[3 x i32] [i32 1, i32 2, i32 3], [3 x i32] zeroinitializer]
@text = internal constant [6 x i8] c"a\22b\\\0A\00"
@ones = internal global [2 x <2 x double>] [<2 x double> splat (double 1.000000e+00), <2 x double> splat (double 1.000000e+00)]
@few = internal global [3 x float] [float 0.000000e+00, float 2.500000e+00, float 0.000000e+00]
@blob = internal global [2 x i16] [i16 1, i16 -1]
@bits = internal global [2 x i1] [i1 true, i1 false]
@pairs = internal global [2 x { float, float }] [{ float, float } { float 1.000000e+00, float 2.000000e+00 }, { float, float } { float 3.000000e+00, float 4.000000e+00 }]
@record = internal global { ptr, i8 } { ptr getelementptr inbounds nuw (i8, ptr @table, i64 20), i8 undef }

declare void @use(...)

define void @integers() {
  call void (...) @use(i8 68, i8 22, i8 poison, i8 poison, i8 -1, i8 0, i1 true, i8 68, i128 -100)
  ret void
}

define void @floats() {
  call void (...) @use(float 0x3BAF7B8160000000, half 0xH3C00, x86_fp80 0xK3FBAFBDC0B0000000000, fp128 0xL00000000000000003FBAF7B816000000, i32 poison, i1 true, float -1.000000e+00, float 0x7FF8000020000000, double 4.940660e-324)
  ret void
}

define void @vectors() {
  call void (...) @use(<4 x i16> <i16 poison, i16 poison, i16 3, i16 poison>, <4 x i16> splat (i16 3), <3 x i16> <i16 1, i16 undef, i16 3>, <4 x i1> <i1 true, i1 true, i1 false, i1 false>, <2 x i32> <i32 131073, i32 262147>, <vscale x 2 x i32> splat (i32 4))
  ret void
}

define void @addresses() {
  %1 = mul i64 3, ptrtoint (ptr @table to i64)
  call void (...) @use(i64 48, ptr getelementptr (i8, ptr @table, i64 400), ptr getelementptr inbounds nuw (i8, ptr @table, i64 4), i64 400, i64 add (i64 ptrtoint (ptr @table to i64), i64 3), i64 %1, i1 false)
  ret void
}

!llvm.module.flags = !{!0}

!0 = !{i32 2, !"Debug Info Version", i32 3}
