// RUN: --canonicalize
// DIFFERS: unpack-slice
func.func @f(%tiles: tensor<?x2x4xf32>, %into: tensor<?x8xf32>, %rows: index) -> tensor<?x7xf32> {
  %all = linalg.unpack %tiles inner_dims_pos = [1] inner_tiles = [4] into %into : tensor<?x2x4xf32> -> tensor<?x8xf32>
  %0 = tensor.extract_slice %all[0, 0] [%rows, 7] [1, 1] : tensor<?x8xf32> to tensor<?x7xf32>
  return %0 : tensor<?x7xf32>
}
