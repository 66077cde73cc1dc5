// RUN: --canonicalize
// DIFFERS: quantize-round-trip
// 0.3 comes back as 0.0.
func.func @round(%x: f32) -> f32 {
  %0 = quant.qcast %x : f32 to !quant.uniform<i8:f32, 2.0>
  %1 = quant.dcast %0 : !quant.uniform<i8:f32, 2.0> to f32
  return %1 : f32
}
