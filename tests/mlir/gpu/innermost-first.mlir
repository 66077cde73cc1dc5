// RUN: --gpu-map-parallel-loops=mapping-policy=innermost-first
func.func @f(%n: index) {
  scf.parallel (%a, %b, %c, %d) = (%n, %n, %n, %n) to (%n, %n, %n, %n) step (%n, %n, %n, %n) {
    scf.parallel (%e, %f) = (%n, %n) to (%n, %n) step (%n, %n) {}
  }
  return
}
