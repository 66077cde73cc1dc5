// RUN: --split-input-file --mlir-print-op-on-diagnostic=false
func.func @f() {
  %0 = complex.constant [1.0 : f32] : complex<f32>
  return
}
// -----
func.func @f() {
  %0 = complex.constant [1.0 : f32, 1.0] : complex<f32>
  return
}
// -----
func.func @f(%a: i32) {
  %0 = complex.bitcast %a : i32 to complex<f32>
  return
}
// -----
func.func @f(%a: i32) {
  %0 = complex.bitcast %a : i32 to f32
  return
}
// -----
func.func @f(%a: complex<i8>) {
  %0 = complex.neg %a : complex<i8>
  return
}
