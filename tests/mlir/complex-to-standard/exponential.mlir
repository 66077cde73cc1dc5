// RUN: --convert-complex-to-standard
!z = complex<f64>
func.func @exp(%z: !z) -> !z {
  %0 = complex.exp %z fastmath<afn> : !z
  return %0 : !z
}
func.func @expm1(%z: !z) -> !z {
  %0 = complex.expm1 %z fastmath<afn> : !z
  return %0 : !z
}
func.func @log(%z: !z) -> !z {
  %0 = complex.log %z fastmath<afn> : !z
  return %0 : !z
}
func.func @sin(%z: !z) -> !z {
  %0 = complex.sin %z fastmath<afn> : !z
  return %0 : !z
}
func.func @cos(%z: !z) -> !z {
  %0 = complex.cos %z fastmath<afn> : !z
  return %0 : !z
}
func.func @tan(%z: !z) -> !z {
  %0 = complex.tan %z fastmath<afn> : !z
  return %0 : !z
}
func.func @tanh(%z: !z) -> !z {
  %0 = complex.tanh %z fastmath<afn> : !z
  return %0 : !z
}
