// RUN: --convert-complex-to-standard=complex-range=basic
!z = complex<f32>
func.func @div(%z: !z, %w: !z) -> !z {
  %0 = complex.div %z, %w : !z
  return %0 : !z
}
