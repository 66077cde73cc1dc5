// RUN: --affine-expand-index-ops-as-affine
func.func @digits(%x: index, %n: index) -> (index, index, index, index) {
  %d:3 = affine.delinearize_index %x into (4, %n, 6) : index, index, index
  %y = affine.linearize_index [%n, %x] by (7) : index
  return %d#0, %d#1, %d#2, %y : index, index, index, index
}
