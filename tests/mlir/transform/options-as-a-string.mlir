// RUN: 
// DIFFERS: mlir-opt does not take xDSL's spelling of the options
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %a = transform.structured.match in %root : (!transform.any_op) -> !transform.any_op
    %b = transform.apply_registered_pass "inline" to %a
        {options = "max-iterations=2 default-pipeline={cse, sccp} flag"} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
