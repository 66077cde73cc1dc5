// RUN: --convert-complex-to-standard
!z = complex<f32>
func.func @abs(%z: !z) -> f32 {
  %0 = complex.abs %z fastmath<nnan,arcp> : !z
  return %0 : f32
}
func.func @sqrt(%z: !z) -> !z {
  %0 = complex.sqrt %z fastmath<nnan,arcp> : !z
  return %0 : !z
}
func.func @rsqrt(%z: !z) -> !z {
  %0 = complex.rsqrt %z fastmath<nnan,arcp> : !z
  return %0 : !z
}
func.func @pow(%z: !z, %w: !z) -> !z {
  %0 = complex.pow %z, %w fastmath<nsz> : !z
  return %0 : !z
}
func.func @powi(%z: !z, %n: i16) -> !z {
  %0 = complex.powi %z, %n : !z, i16
  return %0 : !z
}
