// RUN: --convert-math-to-libm --mlir-print-op-on-diagnostic=false
// DIFFERS: passlab adds a note on the patterns that it tried
func.func @f(%x: f80) -> f80 {
  %0 = math.sin %x : f80
  return %0 : f80
}
