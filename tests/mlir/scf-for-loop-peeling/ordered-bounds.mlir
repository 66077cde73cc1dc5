// RUN: --scf-for-loop-peeling --mlir-print-local-scope
// The inner loop ends at the least of two positive numbers, so its bounds cannot cross.
func.func private @work(index)
func.func @tile(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %n step %c1 {
    %size = affine.min affine_map<(i)[n] -> (30, n - i)>(%i)[%n]
    scf.for %j = %c0 to %size step %c4 {
      func.call @work(%j) : (index) -> ()
    }
  }
  return
}
