// RUN: --transform-interpreter
// DIFFERS: gpu-zero-block-size
func.func @f(%m: memref<8xindex>) {
  scf.forall (%i) in (8) {
    %height = gpu.block_dim y
    memref.store %height, %m[%i] : memref<8xindex>
  } {mapping = [#gpu.block<x>]}
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %launch = transform.gpu.map_forall_to_blocks %f generate_gpu_launch : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
