// RUN: --convert-complex-to-standard
// DIFFERS: log1p-of-minus-one
!z = complex<f64>
func.func @log1p(%z: !z) -> !z {
  %0 = complex.log1p %z fastmath<afn> : !z
  return %0 : !z
}
