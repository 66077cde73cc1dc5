// RUN: --convert-complex-to-llvm=complex-range=improved
func.func @ratio(%z: complex<f16>, %w: complex<f16>) -> complex<f16> {
  %0 = complex.div %z, %w fastmath<contract> : complex<f16>
  return %0 : complex<f16>
}
