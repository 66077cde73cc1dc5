// RUN: --canonicalize --allow-unregistered-dialect

func.func @unused_argument_goes(%x: i32) -> i32 {
  "toy.jump"(%x, %x)[^next] : (i32, i32) -> ()
^next(%unused: i32, %used: i32):
  return %used : i32
}

func.func @known_branch_follows(%x: i32, %y: i32) -> i32 {
  "toy.fork"()[^other, ^next] : () -> ()
^other:
  "toy.effect"() : () -> ()
  cf.br ^next(%x, %y : i32, i32)
^next(%unused: i32, %used: i32):
  return %used : i32
}
