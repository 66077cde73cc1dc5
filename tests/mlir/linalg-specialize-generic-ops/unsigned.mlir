// RUN: --linalg-specialize-generic-ops --mlir-print-local-scope
// DIFFERS: specialize-product-conversions
func.func @unsigned(%a: tensor<2x2xi8>, %b: tensor<2x2xi8>, %o: tensor<2x2xi32>) -> (tensor<2x2xi32>) {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<2x2xi8>, tensor<2x2xi8>) outs(%o : tensor<2x2xi32>) {
  ^bb0(%x: i8, %y: i8, %z: i32):
    %l = arith.extui %x : i8 to i32
    %r = arith.extui %y : i8 to i32
    %p = arith.muli %l, %r : i32
    %s = arith.addi %z, %p : i32
    linalg.yield %s : i32
  } -> (tensor<2x2xi32>)
  return %0 : tensor<2x2xi32>
}

