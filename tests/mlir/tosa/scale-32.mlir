// RUN: --split-input-file --tosa-to-arith='include-apply-rescale use-32-bit'
func.func @scatter(%a: tensor<1x4x2xf32>, %b: tensor<1x2xi32>, %c: tensor<1x2x2xf32>) -> tensor<1x4x2xf32> {
  %r0 = tosa.scatter %a, %b, %c : (tensor<1x4x2xf32>, tensor<1x2xi32>, tensor<1x2x2xf32>) -> tensor<1x4x2xf32>
  return %r0 : tensor<1x4x2xf32>
}
// -----
func.func @control(%c: tensor<i1>, %x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %chosen = tosa.cond_if %c (%a = %x) : tensor<i1> (tensor<2x3xf32>) -> tensor<2x3xf32> {
  ^bb0(%a: tensor<2x3xf32>):
    %e = tosa.exp %a : (tensor<2x3xf32>) -> tensor<2x3xf32>
    tosa.yield %e : tensor<2x3xf32>
  } else {
  ^bb0(%a: tensor<2x3xf32>):
    tosa.yield %a : tensor<2x3xf32>
  }
  %grown = tosa.while_loop (%so_far = %chosen) : (tensor<2x3xf32>) -> tensor<2x3xf32> {
    tosa.yield %c : tensor<i1>
  } do {
  ^bb0(%so_far: tensor<2x3xf32>):
    %more = tosa.add %so_far, %x : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
    tosa.yield %more : tensor<2x3xf32>
  }
  return %grown : tensor<2x3xf32>
}
// -----
func.func @scale(%value: i32, %multiplier: i32, %shift: i8) -> (i32, i32) {
  %once = tosa.apply_scale %value, %multiplier, %shift {rounding_mode = SINGLE_ROUND} : (i32, i32, i8) -> i32
  %twice = tosa.apply_scale %value, %multiplier, %shift {rounding_mode = DOUBLE_ROUND} : (i32, i32, i8) -> i32
  return %once, %twice : i32, i32
}
