// RUN: --convert-scf-to-cf
func.func @reduction_and_threads(%n: index, %x: f32) -> f32 {
  %0 = scf.parallel (%i, %j) = (%n, %n) to (%n, %n) step (%n, %n) init (%x) -> f32 {
    scf.reduce(%x : f32) {
    ^both(%a: f32, %b: f32):
      %1 = arith.subf %a, %b : f32
      scf.reduce.return %1 : f32
    }
  }
  scf.forall (%i) in (3) {
  }
  return %0 : f32
}
