// RUN: --transform-interpreter
module attributes {transform.with_named_sequence} {
  module @library {
    func.func @a() { return }
    func.func @b() { return }
    func.func @c() { return }
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %library = transform.structured.match attributes {sym_name = "library"} in %root : (!transform.any_op) -> !transform.any_op
    %c = transform.param.constant "c" -> !transform.any_param
    %new = transform.apply_registered_pass "symbol-privatize" with options = {exclude = ["a", %c]} to %library
        : (!transform.any_op, !transform.any_param) -> !transform.any_op
    transform.yield
  }
}
