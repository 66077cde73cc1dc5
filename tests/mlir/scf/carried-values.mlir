// RUN: --canonicalize
func.func private @next(f32) -> f32
func.func @unchanged_equal_and_unused(%n: index, %m: index, %x: f32, %y: f32) -> (f32, f32, f32, f32) {
  %r:5 = scf.for %i = %n to %m step %n iter_args(%same = %x, %a = %x, %twin = %x, %other = %y, %idle = %y)
      -> (f32, f32, f32, f32, f32) {
    %0 = func.call @next(%twin) : (f32) -> f32
    scf.yield %same, %0, %0, %0, %x : f32, f32, f32, f32, f32
  }
  return %r#0, %r#1, %r#2, %r#3 : f32, f32, f32, f32
}
