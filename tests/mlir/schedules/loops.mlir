// RUN: --split-input-file --transform-interpreter
func.func @f(%x: index) -> index {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c15 = arith.constant 15 : index
  %0 = scf.for %i = %c0 to %c15 step %c2 iter_args(%sum = %x) -> index {
    %next = arith.addi %sum, %i : index
    scf.yield %next : index
  }
  return %0 : index
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.loop.unroll %op {factor = 3} : !transform.any_op
    transform.yield
  }
}

// -----
func.func @f(%x: index) -> index {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c15 = arith.constant 15 : index
  %0 = scf.for %i = %c0 to %c15 step %c2 iter_args(%sum = %x) -> index {
    %next = arith.addi %sum, %i : index
    scf.yield %next : index
  }
  return %0 : index
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
    %t:2 = transform.loop.outline %op {func_name = "part"} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----
func.func @f(%x: index) -> index {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c15 = arith.constant 15 : index
  %0 = scf.for %i = %c0 to %c15 step %c2 iter_args(%sum = %x) -> index {
    %next = arith.addi %sum, %i : index
    scf.yield %next : index
  }
  return %0 : index
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
    %for = transform.cast %op : !transform.any_op to !transform.op<"scf.for">
    %t:2 = transform.loop.peel %for : (!transform.op<"scf.for">) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
