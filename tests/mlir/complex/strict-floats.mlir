// RUN: --canonicalize
// DIFFERS: complex-cancellation, complex-zero, complex-one, complex-exp-of-log, complex-log-of-exp
!z = complex<f32>
func.func @cancellation(%x: !z, %y: !z) -> (!z, !z) {
  %less = complex.sub %x, %y : !z
  %0 = complex.add %less, %y : !z
  %more = complex.add %x, %y : !z
  %1 = complex.sub %more, %y : !z
  return %0, %1 : !z, !z
}

func.func @zeros(%x: !z, %y: !z) -> (!z, !z) {
  %plus = complex.constant [0.0 : f32, 0.0 : f32] : !z
  %mixed = complex.constant [0.0 : f32, -0.0 : f32] : !z
  %0 = complex.add %x, %plus fastmath<nnan> : !z
  %1 = complex.sub %x, %mixed fastmath<nnan> : !z
  return %0, %1 : !z, !z
}

func.func @one(%x: !z, %y: !z) -> (!z, !z) {
  %one = complex.constant [1.0 : f32, 0.0 : f32] : !z
  %0 = complex.mul %x, %one fastmath<nsz> : !z
  %1 = complex.div %x, %one fastmath<nsz> : !z
  return %0, %1 : !z, !z
}

func.func @exp_of_log(%x: !z, %y: !z) -> (!z) {
  %log = complex.log %x : !z
  %0 = complex.exp %log : !z
  return %0 : !z
}

func.func @no_flag_moves_the_branch_cut(%x: !z, %y: !z) -> (!z) {
  %exp = complex.exp %x fastmath<fast> : !z
  %0 = complex.log %exp fastmath<fast> : !z
  return %0 : !z
}
