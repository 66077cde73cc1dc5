// RUN: --convert-scf-to-cf
func.func @has_no_lowering(%t: tensor<2xi8>) {
  %0 = scf.forall (%i) in (2) shared_outs(%o = %t) -> tensor<2xi8> {
  }
  return
}
