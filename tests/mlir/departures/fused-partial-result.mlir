// RUN: --transform-interpreter --check-each
// DIFFERS: fused-partial-result
!op = !transform.any_op
func.func @f(%a: tensor<8xi32>, %b: tensor<8xi32>, %c: tensor<8xi32>) -> (tensor<8xi32>, tensor<8xi32>) {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<8xi32>) outs(%b : tensor<8xi32>) {
  ^bb0(%x: i32, %old: i32):
    %new = arith.addi %x, %old : i32
    linalg.yield %new : i32
  } -> tensor<8xi32>
  %1 = scf.forall (%i) = (0) to (4) step (2) shared_outs(%o = %c) -> tensor<8xi32> {
    %part = tensor.extract_slice %0[%i] [2] [1] : tensor<8xi32> to tensor<2xi32>
    %mirror = affine.apply affine_map<(i) -> (6 - i)>(%i)
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %o[%mirror] [2] [1] : tensor<2xi32> into tensor<8xi32>
    }
  }
  return %0, %1 : tensor<8xi32>, tensor<8xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    %loop = transform.structured.match ops{["scf.forall"]} in %root : (!op) -> !op
    %r:2 = transform.structured.fuse_into_containing_op %op into %loop : (!op, !op) -> (!op, !op)
    transform.yield
  }
}
