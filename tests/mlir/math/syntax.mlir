// RUN:
func.func @f(%x: f32, %n: i8) {
  %0 = math.clampf %x to [%x, %x] fastmath<nnan> : f32
  %1 = math.fpowi %x, %n : f32, i8
  %2:2 = math.sincos %x : f32
  %3 = math.isnan %x : f32
  %4 = math.fma %x, %x, %x : f32
  return
}
