// RUN: --convert-scf-to-openmp
// DIFFERS: openmp-finite-neutral
// The least of infinities is infinite.
func.func @least(%n: index, %x: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %least = scf.parallel (%i) = (%c0) to (%n) step (%c1) init (%x) -> f32 {
    scf.reduce(%x : f32) {
    ^bb0(%a: f32, %b: f32):
      %less = arith.cmpf olt, %a, %b : f32
      %kept = arith.select %less, %a, %b : f32
      scf.reduce.return %kept : f32
    }
  }
  return %least : f32
}
