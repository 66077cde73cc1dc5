// RUN: --transform-interpreter
func.func @f(%m: memref<8x64xf32>, %v: f32) {
  scf.forall (%i, %k) in (8, 2) {
    scf.forall (%j, %l) in (4, 30) { memref.store %v, %m[%j, %l] : memref<8x64xf32> } {mapping = [#gpu.thread<y>, #gpu.thread<x>]}
    scf.forall (%j) in (3) { memref.store %v, %m[%i, %j] : memref<8x64xf32> } {mapping = [#gpu.warp<y>]}
    scf.forall (%j, %l) in (4, 3) { memref.store %v, %m[%j, %l] : memref<8x64xf32> } {mapping = [#gpu.thread<linear_dim_1>, #gpu.thread<linear_dim_0>]}
    scf.forall (%j, %l) in (2, 3) {
      scf.forall (%n) in (5) { memref.store %v, %m[%j, %n] : memref<8x64xf32> } {mapping = [#gpu.lane<linear_dim_0>]}
    } {mapping = [#gpu.warp<linear_dim_1>, #gpu.warp<linear_dim_0>]}
  } {mapping = [#gpu.block<y>, #gpu.block<x>]}
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %launch = transform.gpu.map_forall_to_blocks %f generate_gpu_launch grid_dims = [4, 8, 1] : (!transform.any_op) -> !transform.any_op
    %same = transform.gpu.map_nested_forall_to_threads %launch block_dims = [64, 4, 1] : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
