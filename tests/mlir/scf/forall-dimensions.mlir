// RUN: --canonicalize
func.func @one_of_two_threads(%n: index, %s: tensor<1x1xi8>, %t: tensor<?x?xi8>) -> (tensor<?x?xi8>, index) {
  %c1 = arith.constant 1 : index
  %r:2 = scf.forall (%i, %j) in (%c1, %n) shared_outs(%written = %t, %idle = %t) -> (tensor<?x?xi8>, tensor<?x?xi8>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %s into %written[%i, %j] [1, 1] [1, 1] : tensor<1x1xi8> into tensor<?x?xi8>
    }
  }
  %size = tensor.dim %r#0, %c1 : tensor<?x?xi8>
  return %r#0, %size : tensor<?x?xi8>, index
}
