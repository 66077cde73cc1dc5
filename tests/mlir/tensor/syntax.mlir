// RUN: --mlir-print-local-scope
func.func @every_op(%row: tensor<?xf32>, %grid: tensor<6x?xf32>, %i: index, %x: f32, %picks: tensor<3x1xindex>) {
  %bits = tensor.bitcast %row : tensor<?xf32> to tensor<?xui32>
  %any = tensor.cast %row : tensor<?xf32> to tensor<*xf32>
  %rank = tensor.rank %any : tensor<*xf32>
  %size = tensor.dim {note} %any, %i : tensor<*xf32>
  %both = tensor.concat dim(0) %row, %row : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %fresh = tensor.empty(%i) : tensor<2x?xf32>
  %filled = tensor.splat %x[%i] : tensor<?xf32>
  %sizes = tensor.from_elements %i, %i : tensor<2xindex>
  %one = tensor.extract %grid[%i, %i] : tensor<6x?xf32>
  %changed = tensor.insert %x into %row[%i] : tensor<?xf32>
  %part = tensor.extract_slice %grid[2, %i][1, %i][1, 3] : tensor<6x?xf32> to tensor<?xf32>
  %patched = tensor.insert_slice %part into %grid[5, 0][1, %i][1, 1] : tensor<?xf32> into tensor<6x?xf32>
  %flat = tensor.collapse_shape %grid [[0, 1]] : tensor<6x?xf32> into tensor<?xf32>
  %deep = tensor.expand_shape %grid [[0, 1], [2]] output_shape [2, 3, %i] : tensor<6x?xf32> into tensor<2x3x?xf32>
  %other = tensor.reshape %row(%sizes) : (tensor<?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  %rows = tensor.gather %grid[%picks] gather_dims([0]) : (tensor<6x?xf32>, tensor<3x1xindex>) -> tensor<3x?xf32>
  %back = tensor.scatter %rows into %grid[%picks] scatter_dims([0]) unique
    : (tensor<3x?xf32>, tensor<6x?xf32>, tensor<3x1xindex>) -> tensor<6x?xf32>
  %counting = tensor.generate %i {
  ^element(%at: index):
    tensor.yield %at : index
  } : tensor<?xindex>
  %wider = tensor.pad %row nofold low[1] high[%i] {
  ^padding(%at: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  return
}
