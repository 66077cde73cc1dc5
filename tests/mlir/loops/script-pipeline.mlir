// RUN: --transform-interpreter
func.func @in_place(%a: memref<64xf32>, %b: memref<64xf32>) -> vector<1xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c12 = arith.constant 12 : index
  %pad = arith.constant 0.0 : f32
  %none = arith.constant dense<0.0> : vector<1xf32>
  %r = scf.for %i = %c0 to %c12 step %c1 iter_args(%so_far = %none) -> vector<1xf32> {
    %x = vector.transfer_read %a[%i], %pad : memref<64xf32>, vector<1xf32>
    %sum = arith.addf %x, %so_far : vector<1xf32>
    %at = arith.addi %i, %c0 : index
    vector.transfer_write %sum, %a[%at] : vector<1xf32>, memref<64xf32>
    scf.yield %sum : vector<1xf32>
  }
  return %r : vector<1xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %it = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
    %loop = transform.cast %it : !transform.any_op to !transform.op<"scf.for">
    transform.loop.pipeline %loop {iteration_interval = 2 : i64, read_latency = 3 : i64} : (!transform.op<"scf.for">) -> !transform.any_op
    transform.yield
  }
}
