// RUN: --convert-complex-to-standard
!z = complex<f32>
func.func @sqrt(%z: !z) -> !z {
  %0 = complex.sqrt %z fastmath<fast> : !z
  return %0 : !z
}
func.func @rsqrt(%z: !z) -> !z {
  %0 = complex.rsqrt %z fastmath<fast> : !z
  return %0 : !z
}
func.func @tanh(%z: !z) -> !z {
  %0 = complex.tanh %z fastmath<fast> : !z
  return %0 : !z
}
func.func @log1p(%z: !z) -> !z {
  %0 = complex.log1p %z fastmath<fast> : !z
  return %0 : !z
}
