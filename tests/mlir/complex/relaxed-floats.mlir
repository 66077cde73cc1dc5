// RUN: --canonicalize
!z = complex<f32>
func.func @cancellation(%x: !z, %y: !z) -> (!z, !z) {
  %less = complex.sub %x, %y fastmath<reassoc,nsz> : !z
  %0 = complex.add %less, %y fastmath<reassoc,nsz> : !z
  %more = complex.add %x, %y fastmath<reassoc,nsz> : !z
  %1 = complex.sub %more, %y fastmath<reassoc,nsz> : !z
  return %0, %1 : !z, !z
}

func.func @zeros(%x: !z, %y: !z) -> (!z, !z) {
  %plus = complex.constant [0.0 : f32, 0.0 : f32] : !z
  %mixed = complex.constant [0.0 : f32, -0.0 : f32] : !z
  %0 = complex.add %x, %plus fastmath<nsz> : !z
  %1 = complex.sub %x, %mixed fastmath<nsz> : !z
  return %0, %1 : !z, !z
}

func.func @one(%x: !z, %y: !z) -> (!z, !z) {
  %one = complex.constant [1.0 : f32, 0.0 : f32] : !z
  %0 = complex.mul %x, %one fastmath<nnan,nsz> : !z
  %1 = complex.div %x, %one fastmath<nnan,nsz> : !z
  return %0, %1 : !z, !z
}

func.func @exp_of_log(%x: !z, %y: !z) -> (!z) {
  %log = complex.log %x fastmath<fast> : !z
  %0 = complex.exp %log fastmath<fast> : !z
  return %0 : !z
}

func.func @exact_zeros(%x: !z, %y: !z) -> (!z, !z) {
  %plus = complex.constant [0.0 : f32, 0.0 : f32] : !z
  %minus = complex.constant [-0.0 : f32, -0.0 : f32] : !z
  %0 = complex.add %x, %minus : !z
  %1 = complex.sub %x, %plus : !z
  return %0, %1 : !z, !z
}
