// RUN: --canonicalize
// DIFFERS: undefined-element
func.func @are_no_elements_of_a_literal() -> (tensor<2xf64>, tensor<4xf64>, vector<2xf64>, vector<4xf64>) {
  %poison = llvm.mlir.poison : f64
  %undef = llvm.mlir.undef : f64
  %zero = llvm.mlir.zero : f64
  %0 = tensor.from_elements %poison, %zero : tensor<2xf64>
  %1 = tensor.splat %undef : tensor<4xf64>
  %2 = vector.from_elements %undef, %zero : vector<2xf64>
  %3 = vector.broadcast %poison : f64 to vector<4xf64>
  return %0, %1, %2, %3 : tensor<2xf64>, tensor<4xf64>, vector<2xf64>, vector<4xf64>
}
