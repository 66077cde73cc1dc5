// RUN: --transform-interpreter --check-each
// DIFFERS: unpack-tile-offset
!op = !transform.any_op
func.func @f(%a: tensor<3x4xf32>, %b: tensor<12xf32>) -> tensor<4xf32> {
  %0 = linalg.unpack %a inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<3x4xf32> -> tensor<12xf32>
  %empty = tensor.empty() : tensor<4xf32>
  %1 = scf.forall (%i) in (1) shared_outs(%o = %empty) -> tensor<4xf32> {
    %part = tensor.extract_slice %0[2] [4] [1] : tensor<12xf32> to tensor<4xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %o[0] [4] [1] : tensor<4xf32> into tensor<4xf32>
    }
  }
  return %1 : tensor<4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.unpack"]} in %root : (!op) -> !op
    %loop = transform.structured.match ops{["scf.forall"]} in %root : (!op) -> !op
    %r:2 = transform.structured.fuse_into_containing_op %op into %loop : (!op, !op) -> (!op, !op)
    transform.yield
  }
}
