// RUN: --transform-interpreter --split-input-file
func.func private @mix(%a: i32 {my.first}, %b: f32, %c: i32) -> (i32, f32) {
  %s = arith.subi %a, %c : i32
  return %s, %b : i32, f32
}
func.func @caller(%i: i32, %x: f32) -> (i32, f32) {
  %r:2 = call @mix(%i, %x, %i) : (i32, f32, i32) -> (i32, f32)
  return %r#0, %r#1 : i32, f32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %m, %f = transform.func.replace_func_signature @mix args_interchange = [2, 1, 0] results_interchange = [1, 0] at %root {adjust_func_calls} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func private @mix(%a: i32 {my.first}, %b: f32, %c: i32) -> (i32, f32) {
  %s = arith.subi %a, %c : i32
  return %s, %b : i32, f32
}
func.func @caller(%i: i32, %x: f32) -> (i32, f32) {
  %r:2 = call @mix(%i, %x, %i) : (i32, f32, i32) -> (i32, f32)
  return %r#0, %r#1 : i32, f32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %m, %f = transform.func.replace_func_signature @mix args_interchange = [1, 2, 0] results_interchange = [0, 1] at %root {adjust_func_calls} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func private @mix(%a: i32 {my.first}, %b: f32, %c: i32) -> (i32, f32) {
  %s = arith.subi %a, %c : i32
  return %s, %b : i32, f32
}
func.func @caller(%i: i32, %x: f32) -> (i32, f32) {
  %r:2 = call @mix(%i, %x, %i) : (i32, f32, i32) -> (i32, f32)
  return %r#0, %r#1 : i32, f32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %m, %f = transform.func.replace_func_signature @mix args_interchange = [0, 1] results_interchange = [0, 1] at %root {adjust_func_calls} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func private @mix(%a: i32 {my.first}, %b: f32, %c: i32) -> (i32, f32) {
  %s = arith.subi %a, %c : i32
  return %s, %b : i32, f32
}
func.func @caller(%i: i32, %x: f32) -> (i32, f32) {
  %r:2 = call @mix(%i, %x, %i) : (i32, f32, i32) -> (i32, f32)
  return %r#0, %r#1 : i32, f32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %m, %f = transform.func.replace_func_signature @mix args_interchange = [0, 1, 1] results_interchange = [0, 1] at %root {adjust_func_calls} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func private @mix(%a: i32 {my.first}, %b: f32, %c: i32) -> (i32, f32) {
  %s = arith.subi %a, %c : i32
  return %s, %b : i32, f32
}
func.func @caller(%i: i32, %x: f32) -> (i32, f32) {
  %r:2 = call @mix(%i, %x, %i) : (i32, f32, i32) -> (i32, f32)
  return %r#0, %r#1 : i32, f32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %m, %f = transform.func.replace_func_signature @mix args_interchange = [0, 1, 3] results_interchange = [0, 1] at %root {adjust_func_calls} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func private @mix(%a: i32 {my.first}, %b: f32, %c: i32) -> (i32, f32) {
  %s = arith.subi %a, %c : i32
  return %s, %b : i32, f32
}
func.func @caller(%i: i32, %x: f32) -> (i32, f32) {
  %r:2 = call @mix(%i, %x, %i) : (i32, f32, i32) -> (i32, f32)
  return %r#0, %r#1 : i32, f32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %m, %f = transform.func.replace_func_signature @absent args_interchange = [0] results_interchange = [0] at %root {adjust_func_calls} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func private @mix(%a: i32 {my.first}, %b: f32, %c: i32) -> (i32, f32) {
  %s = arith.subi %a, %c : i32
  return %s, %b : i32, f32
}
func.func @caller(%i: i32, %x: f32) -> (i32, f32) {
  %r:2 = call @mix(%i, %x, %i) : (i32, f32, i32) -> (i32, f32)
  return %r#0, %r#1 : i32, f32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %m, %f = transform.func.deduplicate_func_args @mix at %root : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func private @mix(%a: i32 {my.first}, %b: f32, %c: i32) -> (i32, f32) {
  %s = arith.subi %a, %c : i32
  return %s, %b : i32, f32
}
func.func @caller(%i: i32, %x: f32) -> (i32, f32) {
  %r:2 = call @mix(%i, %x, %i) : (i32, f32, i32) -> (i32, f32)
  return %r#0, %r#1 : i32, f32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %m, %f = transform.func.deduplicate_func_args @caller at %root : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func private @library(tensor<?xf32>) -> tensor<?xf32>
func.func @user(%t: tensor<4xf32>) -> tensor<4xf32> {
  %r = math.exp %t : tensor<4xf32>
  return %r : tensor<4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["math.exp"]} in %root : (!transform.any_op) -> !transform.any_op
    %in = transform.get_operand %op[all] : (!transform.any_op) -> !transform.any_value
    %out = transform.get_result %op[all] : (!transform.any_op) -> !transform.any_value
    %call = transform.func.cast_and_call @library(%in) -> %out after %op {
      transform.type_conversion.tensor.cast_shape_dynamic_dims ignore_dynamic_info
    } : (!transform.any_op, !transform.any_value, !transform.any_value) -> !transform.any_op
    transform.yield
  }
}
