// RUN: --convert-arith-to-llvm
func.func @flags_stay(%x: f32) -> (f64, f16) {
  %0 = arith.extf %x fastmath<contract> : f32 to f64
  %1 = arith.truncf %x downward fastmath<nnan> : f32 to f16
  return %0, %1 : f64, f16
}
