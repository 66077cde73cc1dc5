// RUN: --allow-unknown-syntax --canonicalize
// DIFFERS: mlir-opt cannot read these dialects
// passlab: constant acme.literal
func.func @f(%x: tensor<4xf32>, %c: i1) {
  acme.emit %x
  scf.if %c {
    %one = stablehlo.constant dense<1.0> : tensor<4xf32>
    %sum = stablehlo.add %one, %x : tensor<4xf32>
    acme.emit %sum
  }
  %again = stablehlo.constant dense<1.0> : tensor<4xf32>
  %three = "acme.literal"() <{value = 3}> : () -> i32
  %four = "acme.literal"() <{value = 4}> : () -> i32
  %twin = "acme.literal"() <{value = 3}> : () -> i32
  %unused = "stablehlo.abs"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  acme.emit %three, %four, %twin
  %two = acme.literal 2 : i32
  %same = arith.addi %two, %two : i32
  %takes_an_operand = acme.literal %x : i32
  acme.scope {
    %stays_inside = acme.literal 2 : i32
    acme.emit %again, %same, %stays_inside, %takes_an_operand
  }
  return
}
