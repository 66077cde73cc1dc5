// RUN: --canonicalize
func.func @parts(%a: f32, %b: f32, %z: complex<f32>) -> (f32, f32, complex<f32>, complex<f32>) {
  %made = complex.create %a, %b : complex<f32>
  %0 = complex.im %made : complex<f32>
  %minus = complex.neg %made : complex<f32>
  %1 = complex.re %minus : complex<f32>
  %re = complex.re %z : complex<f32>
  %im = complex.im %z : complex<f32>
  %2 = complex.create %re, %im : complex<f32>
  %3 = complex.create %im, %re : complex<f32>
  return %0, %1, %2, %3 : f32, f32, complex<f32>, complex<f32>
}

func.func @neutral(%z: complex<f32>) -> (complex<f32>, complex<f32>) {
  %one = complex.constant [1.0 : f32, 0.0 : f32] : complex<f32>
  %i = complex.constant [0.0 : f32, 1.0 : f32] : complex<f32>
  %0 = complex.div %z, %one fastmath<fast> : complex<f32>
  %1 = complex.mul %z, %i : complex<f32>
  return %0, %1 : complex<f32>, complex<f32>
}

func.func @bitcasts(%n: i64) -> f64 {
  %z = complex.bitcast %n : i64 to complex<f32>
  %0 = complex.bitcast %z : complex<f32> to f64
  return %0 : f64
}

func.func private @noted() attributes {root = #complex.number<:f16 0.5, -2.0>}
