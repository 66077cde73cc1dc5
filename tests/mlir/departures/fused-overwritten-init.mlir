// RUN: --transform-interpreter --check-each
// DIFFERS: fused-overwritten-init
!op = !transform.any_op
func.func @f(%a: tensor<4xi32>, %b: tensor<4xi32>) -> tensor<4xi32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<4xi32>) outs(%b : tensor<4xi32>) {
  ^bb0(%x: i32, %old: i32):
    %new = arith.addi %x, %old : i32
    linalg.yield %new : i32
  } -> tensor<4xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %1 = scf.for %i = %c0 to %c3 step %c1 iter_args(%o = %b) -> tensor<4xi32> {
    %part = tensor.extract_slice %0[%i] [2] [1] : tensor<4xi32> to tensor<2xi32>
    %next = tensor.insert_slice %part into %o[%i] [2] [1] : tensor<2xi32> into tensor<4xi32>
    scf.yield %next : tensor<4xi32>
  }
  return %1 : tensor<4xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    %loop = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    %r:2 = transform.structured.fuse_into_containing_op %op into %loop : (!op, !op) -> (!op, !op)
    transform.yield
  }
}
