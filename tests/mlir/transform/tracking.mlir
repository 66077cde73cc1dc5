// RUN: --transform-interpreter --split-input-file --mlir-print-op-on-diagnostic=false

// Through a cast to the op of the same kind, and to a constant.
module attributes {transform.with_named_sequence} {
  func.func @f(%t: tensor<8xi32>, %x: i32) -> (tensor<?xi32>, i32) {
    %c = tensor.cast %t : tensor<8xi32> to tensor<?xi32>
    %filled = linalg.fill ins(%x : i32) outs(%c : tensor<?xi32>) -> tensor<?xi32>
    %zero = arith.subi %x, %x : i32
    return %filled, %zero : tensor<?xi32>, i32
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %ops = transform.structured.match ops{["linalg.fill", "arith.subi"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f { transform.apply_patterns.canonicalization } : !transform.any_op
    transform.annotate %ops "followed" : !transform.any_op
    transform.yield
  }
}

// -----

// To the op that cse keeps, also when an included sequence runs it.
module attributes {transform.with_named_sequence} {
  func.func @f(%x: i32) -> (i32, i32) {
    %a = arith.muli %x, %x : i32
    %b = arith.muli %x, %x : i32
    return %a, %b : i32, i32
  }
  transform.named_sequence @clean(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_cse to %f : !transform.any_op
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %both = transform.structured.match ops{["arith.muli"]} in %root : (!transform.any_op) -> !transform.any_op
    %first, %second = transform.split_handle %both : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.include @clean failures(propagate) (%root) : (!transform.any_op) -> ()
    transform.annotate %second "followed" : !transform.any_op
    transform.yield
  }
}

// -----

// An op of another kind is no successor, and the script is told.
module attributes {transform.with_named_sequence} {
  func.func @f(%x: i32) -> i32 {
    %zero = arith.constant 0 : i32
    %square = arith.muli %x, %x : i32
    %sum = arith.addi %square, %zero : i32
    return %sum : i32
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %sum = transform.structured.match ops{["arith.addi"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f { transform.apply_patterns.canonicalization } : !transform.any_op
    transform.annotate %sum "followed" : !transform.any_op
    transform.yield
  }
}

// -----

// Unless it asks not to be.
module attributes {transform.with_named_sequence} {
  func.func @f(%x: i32) -> i32 {
    %zero = arith.constant 0 : i32
    %square = arith.muli %x, %x : i32
    %sum = arith.addi %square, %zero : i32
    return %sum : i32
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %sum = transform.structured.match ops{["arith.addi"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f { transform.apply_patterns.canonicalization } {transform.silence_tracking_failures} : !transform.any_op
    transform.annotate %sum "followed" : !transform.any_op
    transform.yield
  }
}

// -----

// Or has no more use for the handle.
module attributes {transform.with_named_sequence} {
  func.func @f(%x: i32) -> i32 {
    %zero = arith.constant 0 : i32
    %square = arith.muli %x, %x : i32
    %sum = arith.addi %square, %zero : i32
    return %sum : i32
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %sum = transform.structured.match ops{["arith.addi"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f { transform.apply_patterns.canonicalization } : !transform.any_op
    transform.yield
  }
}
