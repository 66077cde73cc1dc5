// RUN: --transform-interpreter --split-input-file
func.func @nest(%n: index, %x: f32) -> f32 {
  %r = scf.for %i = %n to %n step %n iter_args(%s = %x) -> f32 {
    %a = arith.addf %s, %x : f32
    %b = arith.addf %s, %x : f32
    %c = arith.mulf %a, %b : f32
    scf.yield %c : f32
  }
  return %r : f32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %loop = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
    %inner = transform.structured.match ops{["arith.mulf"]} in %root : (!transform.any_op) -> !transform.any_op
    %o, %call = transform.loop.outline %loop {func_name = "part"} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.debug.emit_remark_at %inner, "gone" : !transform.any_op
    transform.yield
  }
}

// -----

func.func @nest(%n: index, %x: f32) -> f32 {
  %r = scf.for %i = %n to %n step %n iter_args(%s = %x) -> f32 {
    %a = arith.addf %s, %x : f32
    %b = arith.addf %s, %x : f32
    %c = arith.mulf %a, %b : f32
    scf.yield %c : f32
  }
  return %r : f32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %loop = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
    %inner = transform.structured.match ops{["arith.mulf"]} in %root : (!transform.any_op) -> !transform.any_op
    %v = transform.get_result %inner[0] : (!transform.any_op) -> !transform.any_value
    %o, %call = transform.loop.outline %loop {func_name = "part"} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.debug.emit_remark_at %v, "gone" : !transform.any_value
    transform.yield
  }
}

// -----

func.func @nest(%n: index, %x: f32) -> f32 {
  %r = scf.for %i = %n to %n step %n iter_args(%s = %x) -> f32 {
    %a = arith.addf %s, %x : f32
    %b = arith.addf %s, %x : f32
    %c = arith.mulf %a, %b : f32
    scf.yield %c : f32
  }
  return %r : f32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %inner = transform.structured.match ops{["arith.mulf"]} in %root : (!transform.any_op) -> !transform.any_op
    %v = transform.get_operand %inner[1] : (!transform.any_op) -> !transform.any_value
    transform.apply_cse to %f : !transform.any_op
    %maker = transform.get_defining_op %v : (!transform.any_value) -> !transform.any_op
    transform.annotate %maker "kept" : !transform.any_op
    transform.yield
  }
}

// -----

func.func @nest(%n: index, %x: f32) -> f32 {
  %r = scf.for %i = %n to %n step %n iter_args(%s = %x) -> f32 {
    %a = arith.addf %s, %x : f32
    %b = arith.addf %s, %x : f32
    %c = arith.mulf %a, %b : f32
    scf.yield %c : f32
  }
  return %r : f32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %p = transform.param.constant 1 : i32 -> !transform.param<i64>
    transform.yield
  }
}
