// RUN:
func.func @every_op(%c: i1, %n: i8, %x: f32) {
  cf.assert %c, "needs \"c\""
  cf.cond_br %c weights([3, 1]), ^pick(%x : f32), ^end
^pick(%y: f32):
  cf.switch %n : i8, [default: ^end, -1: ^pick(%y : f32), 7: ^last] {note}
^last:
  cf.switch %n : i8, [default: ^end]
^end:
  cf.br ^last
}
