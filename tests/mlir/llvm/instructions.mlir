// RUN:
llvm.func @print(!llvm.ptr, ...) -> i32
llvm.func internal fastcc @most(%n: i32 {llvm.noundef}, %x: f32, %p: !llvm.ptr, %v: vector<2xi32>) -> i32 {
  %0 = llvm.mul %n, %n overflow<nuw, nsw> : i32
  %1 = llvm.lshr exact %0, %n : i32
  %2 = llvm.fcmp "ult" %x, %x {fastmathFlags = #llvm.fastmath<nnan>} : f32
  %3 = llvm.zext nneg %1 : i32 to i64
  %4 = llvm.alloca %n x !llvm.struct<(i32, f32)> {alignment = 8} : (i32) -> !llvm.ptr
  %5 = llvm.getelementptr inbounds %4[%3, 1] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.struct<(i32, f32)>
  llvm.store volatile %x, %5 : f32, !llvm.ptr
  %6 = llvm.load %p atomic acquire {alignment = 4} : !llvm.ptr -> i32
  %7 = llvm.cmpxchg %p, %6, %n seq_cst monotonic : !llvm.ptr, i32
  %8 = llvm.extractvalue %7[0] : !llvm.struct<(i32, i1)>
  %9 = llvm.shufflevector %v, %v [3, 0, 1] : vector<2xi32>
  %10 = llvm.intr.fma(%x, %x, %x) : (f32, f32, f32) -> f32
  %11 = llvm.call tail @print(%p, %8) vararg(!llvm.func<i32 (ptr, ...)>) ["deopt"(%n : i32)] : (!llvm.ptr, i32) -> i32
  llvm.call %p() : !llvm.ptr, () -> ()
  llvm.switch %11 : i32, ^end(%n : i32) [-2: ^never]
^never:
  llvm.unreachable
^end(%r: i32):
  llvm.return %r : i32
}
