// RUN: --canonicalize
func.func private @next(tensor<?xi8>) -> tensor<?xi8>
func.func @only_a_cast_that_forgets(%n: index, %m: index, %fixed: tensor<4xi8>, %free: tensor<?xi8>)
    -> (tensor<?xi8>, tensor<4xi8>) {
  %forgot = tensor.cast %fixed : tensor<4xi8> to tensor<?xi8>
  %learnt = tensor.cast %free : tensor<?xi8> to tensor<4xi8>
  %r:2 = scf.for %i = %n to %m step %n iter_args(%a = %forgot, %b = %learnt) -> (tensor<?xi8>, tensor<4xi8>) {
    %0 = func.call @next(%a) : (tensor<?xi8>) -> tensor<?xi8>
    %1 = arith.addi %b, %b : tensor<4xi8>
    scf.yield %0, %1 : tensor<?xi8>, tensor<4xi8>
  }
  return %r#0, %r#1 : tensor<?xi8>, tensor<4xi8>
}
