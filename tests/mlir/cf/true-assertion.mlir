// RUN: --canonicalize
func.func @only_the_true_one_goes(%c: i1) {
  %true = arith.constant true
  %false = arith.constant false
  cf.assert %true, "always"
  cf.assert %false, "never"
  cf.assert %c, "maybe"
  return
}
