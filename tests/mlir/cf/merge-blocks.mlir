// RUN: --canonicalize
func.func private @work(i32) -> i1
func.func @one_way_in_but_not_a_loop_header(%n: i32) {
  cf.br ^first(%n : i32)
^first(%m: i32):
  %0 = call @work(%m) : (i32) -> i1
  cf.br ^header
^header:
  %again = call @work(%n) : (i32) -> i1
  cf.cond_br %again, ^header, ^end
^end:
  return
}
