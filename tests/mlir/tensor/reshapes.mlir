// RUN: --canonicalize
func.func @undone(%t: tensor<2x?xi8>, %n: index) -> tensor<2x?xi8> {
  %flat = tensor.collapse_shape %t [[0, 1]] : tensor<2x?xi8> into tensor<?xi8>
  %back = tensor.expand_shape %flat [[0, 1]] output_shape [2, %n] : tensor<?xi8> into tensor<2x?xi8>
  return %back : tensor<2x?xi8>
}

func.func @two_dynamic_sizes_may_split_otherwise(%t: tensor<?x?xi8>, %n: index) -> tensor<?x?xi8> {
  %flat = tensor.collapse_shape %t [[0, 1]] : tensor<?x?xi8> into tensor<?xi8>
  %back = tensor.expand_shape %flat [[0, 1]] output_shape [%n, %n] : tensor<?xi8> into tensor<?x?xi8>
  return %back : tensor<?x?xi8>
}

func.func @merged(%t: tensor<2x3x5xi8>) -> (tensor<30xi8>, tensor<2x15xi8>, tensor<3x10xi8>) {
  %rows = tensor.collapse_shape %t [[0, 1], [2]] : tensor<2x3x5xi8> into tensor<6x5xi8>
  %flat = tensor.collapse_shape %rows [[0, 1]] : tensor<6x5xi8> into tensor<30xi8>
  %halves = tensor.expand_shape %flat [[0, 1]] output_shape [2, 15] : tensor<30xi8> into tensor<2x15xi8>
  %across = tensor.expand_shape %flat [[0, 1]] output_shape [3, 10] : tensor<30xi8> into tensor<3x10xi8>
  return %flat, %halves, %across : tensor<30xi8>, tensor<2x15xi8>, tensor<3x10xi8>
}

func.func @sizes_are_multiplied(%t: tensor<?xi8>, %n: index) -> tensor<?x5xi8> {
  %deep = tensor.expand_shape %t [[0, 1, 2]] output_shape [%n, 3, 5] : tensor<?xi8> into tensor<?x3x5xi8>
  %rows = tensor.collapse_shape %deep [[0, 1], [2]] : tensor<?x3x5xi8> into tensor<?x5xi8>
  return %rows : tensor<?x5xi8>
}

func.func @of_known_elements(%a: i8, %b: i8) -> (tensor<2x1xi8>, tensor<2x1xi8>, tensor<2x1xi8>) {
  %table = arith.constant dense<[8, 9]> : tensor<2xi8>
  %pair = tensor.from_elements %a, %b : tensor<2xi8>
  %same = tensor.splat %a : tensor<2xi8>
  %0 = tensor.expand_shape %table [[0, 1]] output_shape [2, 1] : tensor<2xi8> into tensor<2x1xi8>
  %1 = tensor.expand_shape %pair [[0, 1]] output_shape [2, 1] : tensor<2xi8> into tensor<2x1xi8>
  %2 = tensor.expand_shape %same [[0, 1]] output_shape [2, 1] : tensor<2xi8> into tensor<2x1xi8>
  return %0, %1, %2 : tensor<2x1xi8>, tensor<2x1xi8>, tensor<2x1xi8>
}

func.func @constant_sizes_behind_a_cast(%t: tensor<6xi8>) -> tensor<?x?xi8> {
  %two = arith.constant 2 : index
  %three = arith.constant 3 : index
  %vague = tensor.cast %t : tensor<6xi8> to tensor<?xi8>
  %grid = tensor.expand_shape %vague [[0, 1]] output_shape [%two, %three] : tensor<?xi8> into tensor<?x?xi8>
  return %grid : tensor<?x?xi8>
}

func.func @own_shape_or_not(%t: tensor<?x4xi8>) -> (tensor<?x4xi8>, tensor<?x4xi8>) {
  %first = arith.constant 0 : index
  %four = arith.constant 4 : index
  %rows = tensor.dim %t, %first : tensor<?x4xi8>
  %own = tensor.from_elements %rows, %four : tensor<2xindex>
  %square = tensor.from_elements %four, %four : tensor<2xindex>
  %0 = tensor.reshape %t(%own) : (tensor<?x4xi8>, tensor<2xindex>) -> tensor<?x4xi8>
  %1 = tensor.reshape %t(%square) : (tensor<?x4xi8>, tensor<2xindex>) -> tensor<?x4xi8>
  return %0, %1 : tensor<?x4xi8>, tensor<?x4xi8>
}
