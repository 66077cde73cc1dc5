// RUN: --allow-unregistered-dialect
"demo.scalars"() : () -> (si4, ui64, bf16, index, none, complex<f16>, tuple<>, () -> (() -> i1))
"demo.shaped"() : () -> (vector<2x[4]xf32>, vector<i1>, tensor<*xi8>, tensor<?x3xf32, 1 : i64>)
"demo.memrefs"() : () -> (memref<*xi8, 1>, memref<2x?xf32, strided<[?, 1], offset: 0>, 3 : i32>)
