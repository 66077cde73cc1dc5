// Names with types in them, properties as arguments, and declarations in the order of first use.

llvm.func @f(%x: f32, %n: i32, %p: !llvm.ptr, %v: vector<4xf32>, %m: vector<4xi1>, %ps: vector<4x!llvm.ptr>, %d: f64, ...) {
  %0 = llvm.intr.sqrt(%x) {fastmathFlags = #llvm.fastmath<nnan, reassoc>} : (f32) -> f32
  %1 = llvm.intr.powi(%v, %n) : (vector<4xf32>, i32) -> vector<4xf32>
  %2 = llvm.intr.frexp(%x) : (f32) -> !llvm.struct<(f32, i32)>
  %3 = "llvm.intr.ctlz"(%n) {is_zero_poison = true} : (i32) -> i32
  %4 = "llvm.intr.smul.with.overflow"(%n, %n) : (i32, i32) -> !llvm.struct<(i32, i1)>
  %5 = llvm.intr.scmp(%n, %n) : (i32, i32) -> i2
  "llvm.intr.memcpy"(%p, %p, %n) {isVolatile = false, arg_attrs = [{llvm.align = 4}, {}, {}]} : (!llvm.ptr, !llvm.ptr, i32) -> ()
  "llvm.intr.memcpy.inline"(%p, %p) {len = 8 : i64, isVolatile = true} : (!llvm.ptr, !llvm.ptr) -> ()
  "llvm.intr.prefetch"(%p) {rw = 0 : i32, hint = 3 : i32, cache = 1 : i32} : (!llvm.ptr) -> ()
  %6 = llvm.intr.invariant.start 4, %p : !llvm.ptr
  llvm.intr.invariant.end %6, 4, %p : !llvm.ptr
  %7 = llvm.intr.masked.load %p, %m {alignment = 4 : i32, nontemporal} : (!llvm.ptr, vector<4xi1>) -> vector<4xf32>
  llvm.intr.masked.scatter %v, %ps, %m {alignment = 8 : i32} : vector<4xf32>, vector<4xi1> into vector<4x!llvm.ptr>
  %8 = "llvm.intr.vector.reduce.fadd"(%x, %v) : (f32, vector<4xf32>) -> f32
  %9 = llvm.intr.vector.extract %v[2] : vector<2xf32> from vector<4xf32>
  %10 = llvm.intr.vector.insert %9, %v[0] : vector<2xf32> into vector<4xf32>
  %11 = llvm.intr.matrix.multiply %v, %v {lhs_rows = 2 : i32, lhs_columns = 2 : i32, rhs_columns = 2 : i32} : (vector<4xf32>, vector<4xf32>) -> vector<4xf32>
  %12 = "llvm.intr.vp.fadd"(%v, %v, %m, %n) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
  %13 = llvm.intr.experimental.constrained.fptrunc %d towardzero ignore : f64 to f32
  %14 = llvm.intr.expect.with.probability %n, %n, 0.5 : i32
  %15 = llvm.call_intrinsic "llvm.round"(%x) : (f32) -> f32
  %16 = llvm.intr.sqrt(%0) : (f32) -> f32
  llvm.intr.vastart %p : !llvm.ptr
  llvm.return
}
