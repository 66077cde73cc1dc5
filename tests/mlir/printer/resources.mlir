// RUN: --allow-unregistered-dialect --mlir-elide-resource-strings-if-larger=16
"demo.use"() {a = dense_resource<second> : tensor<1xi8>, b = dense_resource<first> : tensor<1xi8>} : () -> ()
"demo.use"() {a = dense_resource<long> : tensor<4xi8>} : () -> ()
{-#
  dialect_resources: {
    builtin: {first: "0x0100000001", unused: "0x0100000002", second: "0x0100000003", long: "0x0100000001020304"}
  },
  external_resources: {tool: {enabled: true, label: "text"}}
#-}
