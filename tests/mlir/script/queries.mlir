// RUN: --transform-interpreter --split-input-file
module attributes {my.target = #dlti.map<"cache" = #dlti.map<"bytes" = 4096>>} {
  func.func private @f()
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %p = transform.dlti.query ["cache", "bytes"] at %f : (!transform.any_op) -> !transform.any_param
    transform.annotate %f "found" = %p : !transform.any_op, !transform.any_param
    transform.yield
  }
}

// -----

module attributes {my.target = #dlti.map<"cache" = #dlti.map<"bytes" = 4096>>} {
  func.func private @f()
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %p = transform.dlti.query ["cache", "ways"] at %f : (!transform.any_op) -> !transform.any_param
    transform.annotate %f "found" = %p : !transform.any_op, !transform.any_param
    transform.yield
  }
}

// -----

module attributes {my.target = #dlti.map<"cache" = #dlti.map<"bytes" = 4096>>} {
  func.func private @f()
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %p = transform.dlti.query ["cache", "bytes", "more"] at %f : (!transform.any_op) -> !transform.any_param
    transform.annotate %f "found" = %p : !transform.any_op, !transform.any_param
    transform.yield
  }
}

// -----

func.func @conv(%i: tensor<1x9x3xf32>, %w: tensor<2x3x5xf32>, %o: tensor<1x3x5xf32>) -> tensor<1x3x5xf32> {
  %r = linalg.conv_1d_nwc_wcf {strides = dense<2> : tensor<1xi64>, dilations = dense<3> : tensor<1xi64>} ins(%i, %w : tensor<1x9x3xf32>, tensor<2x3x5xf32>) outs(%o : tensor<1x3x5xf32>) -> tensor<1x3x5xf32>
  return %r : tensor<1x3x5xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %c = transform.structured.match ops{["linalg.conv_1d_nwc_wcf"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.match.structured %c : !transform.any_op {
    ^bb0(%op: !transform.any_op):
      %d:8 = transform.match.structured.classify_convolution_dims %op : (!transform.any_op) -> (!transform.param<i64>, !transform.param<i64>, !transform.param<i64>, !transform.param<i64>, !transform.param<i64>, !transform.param<i64>, !transform.param<i64>, !transform.param<i64>)
      %all = transform.merge_handles %d#0, %d#1, %d#2, %d#3, %d#4, %d#5, %d#6, %d#7 : !transform.param<i64>
      transform.debug.emit_param_as_remark %all at %op : !transform.param<i64>, !transform.any_op
    }
    transform.yield
  }
}
