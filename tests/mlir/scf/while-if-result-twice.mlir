// RUN: --canonicalize
// DIFFERS: repeated-condition-value
// mlir-opt gives the body's second argument the value of the `else` region.
func.func private @test(i32) -> i1
func.func private @step(i32) -> i32
func.func private @join(i32, i32) -> i32
func.func @both_get_the_then_value(%start: i32, %spare: i32) -> i32 {
  %r:2 = scf.while (%n = %start) : (i32) -> (i32, i32) {
    %c = func.call @test(%n) : (i32) -> i1
    %0 = scf.if %c -> i32 {
      %1 = func.call @step(%n) : (i32) -> i32
      scf.yield %1 : i32
    } else {
      scf.yield %spare : i32
    }
    scf.condition(%c) %0, %0 : i32, i32
  } do {
  ^body(%a: i32, %b: i32):
    %0 = func.call @join(%a, %b) : (i32, i32) -> i32
    scf.yield %0 : i32
  }
  return %r#1 : i32
}
