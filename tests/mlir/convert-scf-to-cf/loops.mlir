// RUN: --convert-scf-to-cf
func.func @for_with_if(%n: i32, %c: i1, %x: f32) -> f32 {
  %0 = scf.for unsigned %i = %n to %n step %n iter_args(%sum = %x) -> f32 : i32 {
    %1 = scf.if %c -> f32 {
      scf.yield %sum : f32
    } else {
      scf.yield %x : f32
    }
    scf.yield %1 : f32
  }
  return %0 : f32
}

func.func @do_while_and_while(%c: i1, %x: f32) -> f32 {
  %0 = scf.while (%y = %x) : (f32) -> f32 {
    scf.condition(%c) %y : f32
  } do {
  ^body(%y: f32):
    scf.yield %y : f32
  }
  %1 = scf.while (%y = %0) : (f32) -> f32 {
    scf.condition(%c) %y : f32
  } do {
  ^body(%y: f32):
    scf.yield %x : f32
  }
  return %1 : f32
}
