// RUN: --canonicalize
func.func private @note(i1)
func.func @constant(%a: i32, %b: i32) -> i32 {
  %false = arith.constant false
  cf.cond_br %false, ^yes, ^no
^yes:
  return %a : i32
^no:
  return %b : i32
}

func.func @known_on_one_path_but_not_at_the_join(%c: i1) {
  cf.cond_br %c, ^yes, ^join
^yes:
  call @note(%c) : (i1) -> ()
  cf.cond_br %c, ^join, ^dead
^dead:
  return
^join:
  call @note(%c) : (i1) -> ()
  return
}

func.func @one_side_is_unreachable(%c: i1) {
  cf.cond_br %c, ^never, ^end
^never:
  ub.unreachable
^end:
  return
}
