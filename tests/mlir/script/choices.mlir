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
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %r = transform.alternatives %f : !transform.any_op -> !transform.any_op {
    ^bb0(%g: !transform.any_op):
      transform.annotate %g "first" : !transform.any_op
      transform.apply_cse to %g : !transform.any_op
      transform.match.operation_empty %g : !transform.any_op
      transform.yield %g : !transform.any_op
    }, {
    ^bb0(%g: !transform.any_op):
      %m = transform.structured.match ops{["arith.mulf"]} in %g : (!transform.any_op) -> !transform.any_op
      transform.yield %m : !transform.any_op
    }
    transform.annotate %r "second" : !transform.any_op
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
    transform.alternatives %f : !transform.any_op {
    ^bb0(%g: !transform.any_op):
      transform.match.operation_empty %g : !transform.any_op
    }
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
    %f = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.alternatives %f : !transform.any_op {
    ^bb0(%g: !transform.any_op):
      transform.match.operation_empty %g : !transform.any_op
    }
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
    %k = transform.tune.knob<"variant"> = 1 from options = [0, 1] -> !transform.param<i64>
    transform.tune.alternatives<"plan"> selected_region = %k : !transform.param<i64> {
      transform.annotate %f "zero" : !transform.any_op
    }, {
      transform.apply_cse to %f : !transform.any_op
    }
    transform.tune.alternatives<"fixed"> selected_region = 0 {
      transform.verify %f : !transform.any_op
    }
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
    %k = transform.tune.knob<"open"> options = [0, 1] -> !transform.param<i64>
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
    transform.tune.alternatives<"open"> {
      transform.yield
    }
    transform.yield
  }
}
