// RUN: --arith-expand
// DIFFERS: extreme-of-zeros
func.func @f(%a: f16, %b: f16, %v: tensor<?xf32>, %w: tensor<?xf32>) -> (f16, tensor<?xf32>) {
  %0 = arith.maximumf %a, %b : f16
  %1 = arith.minimumf %v, %w : tensor<?xf32>
  return %0, %1 : f16, tensor<?xf32>
}
