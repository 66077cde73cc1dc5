// RUN: --scf-for-loop-peeling
func.func private @work(index)
func.func @uneven_but_not_even(%m: memref<?xi8>) {
  %c0 = arith.constant 0 : index
  %c5 = arith.constant 5 : index
  %c20 = arith.constant 20 : index
  %n = memref.dim %m, %c0 : memref<?xi8>
  scf.for %i = %c0 to %n step %c5 {
    %size = affine.min affine_map<(i)[n] -> (5, n - i)>(%i)[%n]
    func.call @work(%size) : (index) -> ()
  }
  scf.for %i = %c0 to %c20 step %c5 {
    func.call @work(%i) : (index) -> ()
  }
  return
}
