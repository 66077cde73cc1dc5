// RUN: --canonicalize
func.func @cases_like_the_default_go(%n: i32, %a: i32, %b: i32) -> i32 {
  cf.switch %n : i32, [default: ^end(%a : i32), 1: ^end(%a : i32), 2: ^hop]
^hop:
  cf.br ^end(%b : i32)
^end(%x: i32):
  return %x : i32
}

func.func @constant_flag(%a: i32, %b: i32) -> i32 {
  %n = arith.constant 2 : i32
  cf.switch %n : i32, [default: ^end(%a : i32), 2: ^end(%b : i32)]
^end(%x: i32):
  return %x : i32
}
