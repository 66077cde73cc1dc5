// RUN: --canonicalize
func.func @there_and_back(%t: tensor<3x?xi8>) -> tensor<3x?xi8> {
  %any = tensor.cast %t : tensor<3x?xi8> to tensor<*xi8>
  %back = tensor.cast %any : tensor<*xi8> to tensor<3x?xi8>
  return %back : tensor<3x?xi8>
}

func.func @middle_type_asserts_a_size(%t: tensor<?xi8>) -> tensor<*xi8> {
  %three = tensor.cast %t : tensor<?xi8> to tensor<3xi8>
  %any = tensor.cast %three : tensor<3xi8> to tensor<*xi8>
  return %any : tensor<*xi8>
}

func.func @two_bitcasts(%t: tensor<3xi16>) -> tensor<3xbf16> {
  %half = tensor.bitcast %t : tensor<3xi16> to tensor<3xf16>
  %brain = tensor.bitcast %half : tensor<3xf16> to tensor<3xbf16>
  return %brain : tensor<3xbf16>
}

func.func @into_producers(%t: tensor<?xi8>, %n: index) -> (tensor<3x?xi8>, tensor<5xi8>) {
  %fresh = tensor.empty(%n, %n) : tensor<?x?xi8>
  %part = tensor.extract_slice %t[0][%n][1] : tensor<?xi8> to tensor<?xi8>
  %rows = tensor.cast %fresh : tensor<?x?xi8> to tensor<3x?xi8>
  %five = tensor.cast %part : tensor<?xi8> to tensor<5xi8>
  return %rows, %five : tensor<3x?xi8>, tensor<5xi8>
}

func.func @past_consumers(%t: tensor<2x4xi8>, %x: i8, %i: index) -> (i8, tensor<?x?xi8>, tensor<?xi8>, tensor<?xi8>) {
  %vague = tensor.cast %t : tensor<2x4xi8> to tensor<?x?xi8>
  %one = tensor.extract %vague[%i, %i] : tensor<?x?xi8>
  %changed = tensor.insert %x into %vague[%i, %i] : tensor<?x?xi8>
  %flat = tensor.collapse_shape %vague [[0, 1]] : tensor<?x?xi8> into tensor<?xi8>
  %row = tensor.extract_slice %vague[1, 0][1, %i][1, 1] : tensor<?x?xi8> to tensor<?xi8>
  return %one, %changed, %flat, %row : i8, tensor<?x?xi8>, tensor<?xi8>, tensor<?xi8>
}

func.func @a_cast_that_adds_sizes_stays(%t: tensor<?x?xi8>) -> tensor<8xi8> {
  %exact = tensor.cast %t : tensor<?x?xi8> to tensor<2x4xi8>
  %flat = tensor.collapse_shape %exact [[0, 1]] : tensor<2x4xi8> into tensor<8xi8>
  return %flat : tensor<8xi8>
}
