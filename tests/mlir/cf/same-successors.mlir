// RUN: --canonicalize
func.func @selects(%c: i1, %a: i32, %b: i32) -> (i32, i32) {
  cf.cond_br %c, ^end(%a, %a : i32, i32), ^end(%a, %b : i32, i32)
^end(%x: i32, %y: i32):
  return %x, %y : i32, i32
}

func.func @not_if_others_come_too(%c: i1, %d: i1, %a: i32, %b: i32) -> i32 {
  cf.cond_br %d, ^pick, ^end(%a : i32)
^pick:
  cf.cond_br %c, ^end(%a : i32), ^end(%b : i32)
^end(%x: i32):
  return %x : i32
}
