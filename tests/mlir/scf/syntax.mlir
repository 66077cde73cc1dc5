// RUN:
func.func @every_op(%n: index, %w: i16, %c: i1, %x: f32, %t: tensor<?xf32>, %s: tensor<1xf32>) {
  %0 = scf.for unsigned %i = %w to %w step %w iter_args(%sum = %x) -> f32 : i16 {
    scf.yield %sum : f32
  } {note}
  scf.if %c {
  }
  %1 = scf.while (%y = %x) : (f32) -> index {
    scf.condition(%c) %n : index
  } do {
  ^body(%m: index):
    scf.yield %x : f32
  } attributes {note}
  %2 = scf.execute_region -> f32 no_inline {
    cf.br ^end
  ^end:
    scf.yield %x : f32
  }
  scf.index_switch %n case -3 {
    scf.yield
  } default {
  }
  %3 = scf.parallel (%i, %j) = (%n, %n) to (%n, %n) step (%n, %n) init (%x) -> f32 {
    scf.reduce(%x : f32) {
    ^both(%a: f32, %b: f32):
      scf.reduce.return %a : f32
    }
  }
  scf.forall (%i) = (1) to (%n) step (2) {
  }
  %4 = scf.forall (%i) in (%n) shared_outs(%o = %t) -> tensor<?xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %s into %o[%i] [1] [1] : tensor<1xf32> into tensor<?xf32>
    }
  }
  return
}
