// RUN: --canonicalize
func.func private @test(i32, f32) -> i1
func.func private @next(f32, i32) -> (i32, f32)
func.func @shuffled(%a: i32, %b: f32) -> (f32, i32) {
  %r:2 = scf.while (%x = %a, %y = %b) : (i32, f32) -> (f32, i32) {
    %c = func.call @test(%x, %y) : (i32, f32) -> i1
    scf.condition(%c) %y, %x : f32, i32
  } do {
  ^body(%y: f32, %x: i32):
    %0:2 = func.call @next(%y, %x) : (f32, i32) -> (i32, f32)
    scf.yield %0#0, %0#1 : i32, f32
  }
  return %r#0, %r#1 : f32, i32
}
