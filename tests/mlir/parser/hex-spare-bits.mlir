// RUN: --allow-unregistered-dialect --split-input-file
// DIFFERS: mlir-opt tells elements apart by their spare bits, and so prints no splat
"t.equal"() {
  integers = dense<"0xFF7F"> : tensor<2xi7>,
  floats = dense<"0x1101"> : tensor<2xf4E2M1FN>,
  complex = dense<"0x11020172"> : tensor<2xcomplex<i4>>,
  no_bits = dense<"0x"> : tensor<4xi0>
} : () -> ()
"t.unequal"() {integers = dense<"0xFF7F01"> : tensor<3xi7>} : () -> ()
// -----
"t.no_room"() {no_bits = dense<"0x01000200"> : tensor<4xi0>} : () -> ()
