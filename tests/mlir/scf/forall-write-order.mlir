// RUN: --canonicalize
// DIFFERS: forall-write-order
// mlir-opt pairs the writes with the shared tensors by their order, and so swaps the results.
func.func @one_thread(%a: tensor<1xi8>, %b: tensor<1xi8>, %s: tensor<4xi8>, %t: tensor<4xi8>)
    -> (tensor<4xi8>, tensor<4xi8>) {
  %r:2 = scf.forall (%i) in (1) shared_outs(%first = %s, %second = %t) -> (tensor<4xi8>, tensor<4xi8>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %b into %second[%i] [1] [1] : tensor<1xi8> into tensor<4xi8>
      tensor.parallel_insert_slice %a into %first[%i] [1] [1] : tensor<1xi8> into tensor<4xi8>
    }
  }
  return %r#0, %r#1 : tensor<4xi8>, tensor<4xi8>
}

func.func @behind_a_cast(%a: tensor<1xi8>, %b: tensor<1xi8>, %s: tensor<4xi8>) -> (tensor<?xi8>, tensor<?xi8>) {
  %t = tensor.cast %s : tensor<4xi8> to tensor<?xi8>
  %r:2 = scf.forall (%i) in (4) shared_outs(%first = %t, %second = %t) -> (tensor<?xi8>, tensor<?xi8>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %b into %second[%i] [1] [1] : tensor<1xi8> into tensor<?xi8>
      tensor.parallel_insert_slice %a into %first[%i] [1] [1] : tensor<1xi8> into tensor<?xi8>
    }
  }
  return %r#0, %r#1 : tensor<?xi8>, tensor<?xi8>
}
