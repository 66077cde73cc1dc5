// RUN: --canonicalize
func.func @whole_or_not(%t: tensor<6xi8>, %u: tensor<6xi8>) -> (tensor<6xi8>, tensor<6xi8>, tensor<3xi8>) {
  %read = tensor.extract_slice %t[0][6][1] : tensor<6xi8> to tensor<6xi8>
  %written = tensor.insert_slice %u into %t[0][6][1] : tensor<6xi8> into tensor<6xi8>
  %evens = tensor.extract_slice %t[0][3][2] : tensor<6xi8> to tensor<3xi8>
  return %read, %written, %evens : tensor<6xi8>, tensor<6xi8>, tensor<3xi8>
}

func.func @same_place_or_not(%t: tensor<6xi8>, %a: tensor<2xi8>, %b: tensor<2xi8>, %i: index, %j: index)
    -> (tensor<2xi8>, tensor<2xi8>, tensor<6xi8>, tensor<6xi8>) {
  %first = tensor.insert_slice %a into %t[%i][2][1] : tensor<2xi8> into tensor<6xi8>
  %again = tensor.extract_slice %first[%i][2][1] : tensor<6xi8> to tensor<2xi8>
  %elsewhere = tensor.extract_slice %first[%j][2][1] : tensor<6xi8> to tensor<2xi8>
  %second = tensor.insert_slice %b into %first[%i][2][1] : tensor<2xi8> into tensor<6xi8>
  %put_back = tensor.insert_slice %elsewhere into %first[%j][2][1] : tensor<2xi8> into tensor<6xi8>
  return %again, %elsewhere, %second, %put_back : tensor<2xi8>, tensor<2xi8>, tensor<6xi8>, tensor<6xi8>
}

func.func @constants_become_static(%t: tensor<6x6xi8>, %part: tensor<?xi8>) -> (tensor<?xi8>, tensor<6x6xi8>) {
  %two = arith.constant 2 : index
  %read = tensor.extract_slice %t[%two, 0][1, %two][1, %two] : tensor<6x6xi8> to tensor<?xi8>
  %written = tensor.insert_slice %part into %t[%two, 0][1, %two][1, %two] : tensor<?xi8> into tensor<6x6xi8>
  return %read, %written : tensor<?xi8>, tensor<6x6xi8>
}

func.func @constants_out_of_bounds_stay(%t: tensor<6xi8>) -> tensor<2xi8> {
  %five = arith.constant 5 : index
  %read = tensor.extract_slice %t[%five][2][1] : tensor<6xi8> to tensor<2xi8>
  return %read : tensor<2xi8>
}

func.func @insert_past_casts(%t: tensor<6xi8>, %part: tensor<2xi8>, %n: index) -> tensor<?xi8> {
  %whole = tensor.cast %t : tensor<6xi8> to tensor<?xi8>
  %vague = tensor.cast %part : tensor<2xi8> to tensor<?xi8>
  %written = tensor.insert_slice %vague into %whole[1][%n][1] : tensor<?xi8> into tensor<?xi8>
  return %written : tensor<?xi8>
}
