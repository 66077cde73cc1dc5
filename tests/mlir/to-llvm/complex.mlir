// RUN: --convert-complex-to-llvm --split-input-file
// DIFFERS: passlab adds a note on why the op has no legal form
func.func @arithmetic(%z: complex<f64>, %x: f64) -> (f64, f64, f64) {
  %i = complex.constant [0.0, 1.0] : complex<f64>
  %w = complex.create %x, %x : complex<f64>
  %sum = complex.add %z, %w : complex<f64>
  %turned = complex.mul %sum, %i fastmath<contract> : complex<f64>
  %less = complex.sub %turned, %z : complex<f64>
  %ratio = complex.div %less, %w : complex<f64>
  %re = complex.re %ratio : complex<f64>
  %im = complex.im %ratio : complex<f64>
  %size = complex.abs %z fastmath<nnan> : complex<f64>
  return %re, %im, %size : f64, f64, f64
}

// -----
func.func @no_intrinsic(%z: complex<f32>) -> complex<f32> {
  %0 = complex.sqrt %z : complex<f32>
  return %0 : complex<f32>
}
