// RUN: --convert-scf-to-cf
// mlir-opt cuts every case to 32 bits, so that the second switch takes its case for 0.
func.func @only_as_wide_as_needed(%n: index) {
  scf.index_switch %n case 6 {
    scf.yield
  } default {
  }
  scf.index_switch %n case 8589934592 {
    scf.yield
  } default {
  }
  return
}
