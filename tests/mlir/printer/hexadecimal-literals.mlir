// RUN: --allow-unregistered-dialect --mlir-print-elementsattrs-with-hex-if-larger=2
"demo.literals"() {
  large = dense<[1, 2, 258]> : tensor<3xi16>, bits = dense<[true, false, true]> : tensor<3xi1>,
  small = dense<[1, 2]> : tensor<2xi16>, splat = dense<9> : tensor<100xi16>
} : () -> ()
