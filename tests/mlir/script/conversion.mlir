// RUN: --transform-interpreter --split-input-file
func.func @count(%n: index, %x: index) -> index {
  %r = scf.for %i = %n to %n step %n iter_args(%sum = %x) -> index {
    %next = arith.addi %sum, %sum : index
    scf.yield %next : index
  }
  return %r : index
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_conversion_patterns to %f {
      transform.apply_conversion_patterns.dialect_to_llvm "arith"
      transform.apply_conversion_patterns.func.func_to_llvm
    } with type_converter {
      transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter {index_bitwidth = 32}
    } {legal_dialects = ["llvm"], partial_conversion} : !transform.any_op
    transform.yield
  }
}

// -----

func.func @count(%n: index, %x: index) -> index {
  %r = scf.for %i = %n to %n step %n iter_args(%sum = %x) -> index {
    %next = arith.addi %sum, %sum : index
    scf.yield %next : index
  }
  return %r : index
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_conversion_patterns to %f {
      transform.apply_conversion_patterns.scf.scf_to_control_flow
    } with type_converter {
      transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter {index_bitwidth = 32}
    } {legal_dialects = ["cf", "arith", "func"]} : !transform.any_op
    transform.yield
  }
}

// -----

func.func @count(%n: index, %x: index) -> index {
  %r = scf.for %i = %n to %n step %n iter_args(%sum = %x) -> index {
    %next = arith.addi %sum, %sum : index
    scf.yield %next : index
  }
  return %r : index
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_conversion_patterns to %f {
      transform.apply_conversion_patterns.scf.structural_conversions
    } with type_converter {
      transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter {index_bitwidth = 32}
    } {legal_dialects = ["llvm"], partial_conversion} : !transform.any_op
    transform.yield
  }
}
