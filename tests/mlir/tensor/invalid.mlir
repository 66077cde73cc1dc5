// RUN: --split-input-file --verify-diagnostics
func.func @cast_to_another_size(%t: tensor<3xi8>) {
  // expected-error @below {{are cast incompatible}}
  %0 = tensor.cast %t : tensor<3xi8> to tensor<5xi8>
  return
}

// -----

func.func @slice_past_the_end(%t: tensor<10xi8>) {
  // expected-error @below {{slice along dimension 0 runs out-of-bounds: 10 >= 10}}
  %0 = tensor.extract_slice %t[1][4][3] : tensor<10xi8> to tensor<4xi8>
  return
}

// -----

func.func @slice_of_another_size(%t: tensor<10x10xi8>) {
  // expected-error @below {{expected type to be 'tensor<2x3xi8>' or a rank-reduced version}}
  %0 = tensor.extract_slice %t[0, 0][2, 3][1, 1] : tensor<10x10xi8> to tensor<3xi8>
  return
}

// -----

func.func @groups_out_of_order(%t: tensor<2x3x5xi8>) {
  // expected-error @below {{expected reassociation map #0 to be valid and contiguous}}
  %0 = tensor.collapse_shape %t [[0, 2], [1]] : tensor<2x3x5xi8> into tensor<10x3xi8>
  return
}

// -----

func.func @collapse_to_the_wrong_size(%t: tensor<2x3xi8>) {
  // expected-error @below {{expected dimension 0 of collapsed type to be static value of 6}}
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<2x3xi8> into tensor<5xi8>
  return
}

// -----

func.func @concat_of_uneven_rows(%a: tensor<1x3xi8>, %b: tensor<1x4xi8>) {
  // expected-error @below {{size mismatch along non-concatenated dimension 1}}
  %0 = tensor.concat dim(0) %a, %b : (tensor<1x3xi8>, tensor<1x4xi8>) -> tensor<2x?xi8>
  return
}

// -----

func.func @empty_without_its_size() {
  // expected-error @below {{incorrect number of dynamic sizes, has 0, expected 1}}
  %0 = tensor.empty() : tensor<?xi8>
  return
}

// -----

func.func @pad_to_the_wrong_size(%t: tensor<3xi8>, %x: i8) {
  // expected-error @below {{does not match the inferred type 'tensor<6xi8>'}}
  %0 = tensor.pad %t low[1] high[2] {
  ^padding(%at: index):
    tensor.yield %x : i8
  } : tensor<3xi8> to tensor<7xi8>
  return
}

// -----

func.func @gather_dims_out_of_order(%t: tensor<3x3xi8>, %picks: tensor<2xindex>) {
  // expected-error @below {{gather_dims values must be strictly increasing}}
  %0 = tensor.gather %t[%picks] gather_dims([1, 0]) : (tensor<3x3xi8>, tensor<2xindex>) -> tensor<i8>
  return
}
