// RUN: --mlir-elide-resource-strings-if-larger=4
module attributes {my.weights = dense_resource<weights> : tensor<i8>} {}
{-# dialect_resources: { builtin: { weights: "0x0100000007" } } #-}
