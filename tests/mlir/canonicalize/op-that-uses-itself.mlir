// RUN: --allow-unregistered-dialect --canonicalize
// DIFFERS: mlir-opt replaces such an op by itself, and is left with a null operand
// A transpose of itself merges with its producer without end, which must not starve the ops after it.
%init = "t.any"() : () -> tensor<2x2xi8>
%cycle = linalg.transpose ins(%cycle : tensor<2x2xi8>) outs(%init : tensor<2x2xi8>) permutation = [1, 0]
%chain = linalg.transpose ins(%chain : tensor<2x2xi8>) outs(%init : tensor<2x2xi8>) permutation = [0, 1]
%one = arith.constant 1 : i8
%two = arith.addi %one, %one : i8
"t.use"(%cycle, %chain, %two) : (tensor<2x2xi8>, tensor<2x2xi8>, i8) -> ()
