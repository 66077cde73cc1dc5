// RUN: --scf-for-loop-peeling --mlir-print-local-scope
// DIFFERS: peel-empty-range
// From 5 to 3, mlir-opt's last iteration runs from 1 to 3.
func.func private @work(index)
func.func @any_bounds(%from: index, %to: index) {
  %c4 = arith.constant 4 : index
  scf.for %i = %from to %to step %c4 {
    %size = affine.min affine_map<(i)[n] -> (4, n - i)>(%i)[%to]
    func.call @work(%size) : (index) -> ()
  }
  return
}
