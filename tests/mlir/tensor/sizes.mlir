// RUN: --canonicalize
func.func @of_producers(%t: tensor<7x?xi8>, %list: tensor<2xi32>, %n: index, %x: i8) -> (index, index, index, index, index, index) {
  %first = arith.constant 0 : index
  %second = arith.constant 1 : index
  %fresh = tensor.empty(%n) : tensor<2x?xi8>
  %part = tensor.extract_slice %t[0, 0][2, %n][1, 1] : tensor<7x?xi8> to tensor<2x?xi8>
  %changed = tensor.insert %x into %t[%n, %n] : tensor<7x?xi8>
  %other = tensor.reshape %t(%list) : (tensor<7x?xi8>, tensor<2xi32>) -> tensor<?x?xi8>
  %0 = tensor.rank %t : tensor<7x?xi8>
  %1 = tensor.dim %t, %first : tensor<7x?xi8>
  %2 = tensor.dim %fresh, %second : tensor<2x?xi8>
  %3 = tensor.dim %part, %second : tensor<2x?xi8>
  %4 = tensor.dim %changed, %second : tensor<7x?xi8>
  %5 = tensor.dim %other, %second : tensor<?x?xi8>
  return %0, %1, %2, %3, %4, %5 : index, index, index, index, index, index
}

func.func @past_the_rank(%t: tensor<7xi8>) -> index {
  %second = arith.constant 1 : index
  %0 = tensor.dim %t, %second : tensor<7xi8>
  return %0 : index
}

func.func @constants_become_static_unless_negative() -> (tensor<?x?xi8>, tensor<?xindex>) {
  %three = arith.constant 3 : index
  %negative = arith.constant -3 : index
  %fresh = tensor.empty(%three, %negative) : tensor<?x?xi8>
  %counting = tensor.generate %three {
  ^element(%at: index):
    tensor.yield %at : index
  } : tensor<?xindex>
  return %fresh, %counting : tensor<?x?xi8>, tensor<?xindex>
}

func.func @concat_shares_sizes(%a: tensor<2x?xi8>, %b: tensor<3x5xi8>) -> (tensor<?x?xi8>, tensor<?x5xi8>) {
  %both = tensor.concat dim(0) %a, %b : (tensor<2x?xi8>, tensor<3x5xi8>) -> tensor<?x?xi8>
  %alone = tensor.concat dim(0) %b : (tensor<3x5xi8>) -> tensor<?x5xi8>
  return %both, %alone : tensor<?x?xi8>, tensor<?x5xi8>
}
