// RUN: --canonicalize
func.func private @work()
func.func @same_flag(%n: i32, %a: i32, %b: i32, %c: i32) -> i32 {
  cf.switch %n : i32, [default: ^other, 1: ^one]
^one:
  call @work() : () -> ()
  cf.switch %n : i32, [default: ^end(%a : i32), 1: ^end(%b : i32)]
^other:
  cf.switch %n : i32, [default: ^end(%a : i32), 1: ^end(%b : i32), 2: ^end(%c : i32)]
^end(%x: i32):
  return %x : i32
}

func.func @another_flag(%n: i32, %m: i32, %a: i32, %b: i32) -> i32 {
  cf.switch %n : i32, [default: ^end(%a : i32), 1: ^one]
^one:
  cf.switch %m : i32, [default: ^end(%a : i32), 1: ^end(%b : i32)]
^end(%x: i32):
  return %x : i32
}
