// RUN: --scf-for-loop-peeling=peel-front --mlir-print-local-scope
// DIFFERS: peel-front-without-trips
// A size may be 0.
func.func private @work(index)
func.func @over_buffer(%m: memref<?xi8>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %n = memref.dim %m, %c0 : memref<?xi8>
  scf.for %i = %c0 to %n step %c4 {
    func.call @work(%i) : (index) -> ()
  }
  return
}
