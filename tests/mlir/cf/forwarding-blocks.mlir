// RUN: --canonicalize
func.func private @work(i32)
func.func @skips_the_empty_block_only(%c: i1, %a: i32, %b: i32) -> i32 {
  cf.cond_br %c, ^empty(%a : i32), ^busy
^empty(%passed: i32):
  cf.br ^end(%passed : i32)
^busy:
  call @work(%b) : (i32) -> ()
  cf.br ^end(%b : i32)
^end(%r: i32):
  return %r : i32
}

func.func @a_ring_stays_a_loop(%c: i1, %d: i1) {
  cf.cond_br %c, ^choose, ^end
^choose:
  cf.cond_br %d, ^tick, ^tock
^tick:
  cf.br ^tock
^tock:
  cf.br ^tick
^end:
  return
}
