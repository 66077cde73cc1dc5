// RUN: --canonicalize
func.func private @work() -> i32
func.func @outer_values_only(%c: i1, %a: i32, %b: i32) -> (i32, i32, i32) {
  %r:3 = scf.if %c -> (i32, i32, i32) {
    %0 = func.call @work() : () -> i32
    scf.yield %a, %a, %0 : i32, i32, i32
  } else {
    scf.yield %b, %a, %b : i32, i32, i32
  }
  return %r#0, %r#1, %r#2 : i32, i32, i32
}
