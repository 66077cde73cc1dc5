// RUN: --split-input-file
func.func @too_few_values() {
  cf.br ^next
^next(%n: i32):
  return
}
// -----
func.func @one_weight(%c: i1) {
  cf.cond_br %c weights([4]), ^next, ^next
^next:
  return
}
// -----
func.func @narrow_cases(%n: i32) {
  "cf.switch"(%n)[^next, ^next] <{case_values = dense<1> : vector<1xi8>, case_operand_segments = array<i32: 0>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^next:
  return
}
