// RUN: --allow-unknown-syntax --canonicalize --cse --loop-invariant-code-motion --symbol-dce
// DIFFERS: mlir-opt cannot read these dialects
// passlab: pure acme.*
func.func private @named() { return }
func.func private @forgotten() { return }
func.func @f(%x: tensor<4xf32>, %n: index) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %dead = stablehlo.negate %x : tensor<4xf32>
  %kept = stablehlo.custom_call @named(%x) : (tensor<4xf32>) -> tensor<4xf32>
  %a = stablehlo.add %x, %kept : tensor<4xf32>
  %b = stablehlo.add %kept, %x : tensor<4xf32>
  scf.for %i = %c0 to %n step %c1 {
    %invariant = acme.mix %a, %b
    acme.emit %invariant, %i
  }
  return %b : tensor<4xf32>
}
