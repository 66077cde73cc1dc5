// RUN: --allow-unregistered-dialect --mlir-print-local-scope
// DIFFERS: mlir-opt cannot read the least integer in an affine expression, although it prints it
#pair = [1, 2]
!cell = tuple<i1, complex<f16>>
"t.numbers"() {a = 255 : i8, b = -0x80 : si8, c = 0x7fc00000 : f32, d = 1.5e-3 : bf16, e = 340282366920938463463 : ui80} : () -> ()
"t.text"() {a = "tab\t\22é", b = "typed" : i8, c = @outer::@"in ner", "odd key", e = #pair} : () -> ()
"t.arrays"() {a = array<i1: true, false>, b = array<i8: 255>, c = array<f64: -0.0>, d = array<i16>} : () -> ()
"t.dense"() {a = dense<[[1, 1], [1, 1]]> : tensor<2x2xi4>, b = dense<"0x01000200"> : vector<2xi16>} : () -> ()
"t.dense"() {a = dense<[(1.0, -2.0)]> : tensor<1xcomplex<f32>>, b = dense<> : tensor<0x3xf32>} : () -> ()
"t.dense"() {a = dense<["x", "y"]> : tensor<2x!t.word>, b = sparse<[[0, 1]], [7]> : tensor<2x2xi8>} : () -> ()
"t.affine"() {a = affine_map<(i, j)[n] -> (i - 2 * j, -n floordiv 4)>, b = affine_set<(i)[n] : (i <= n, i mod 2 == 0)>} : () -> ()
"t.others"() {a = strided<[?, 1], offset: -4>, b = [distinct[7]<>, distinct[9]<>, distinct[7]<>], c = #t.odd<{"}" -> x}>} : () -> ()
"t.types"() : () -> (!cell, vector<[4]x2xf8E5M2>, tensor<0x?xindex, "kind">, memref<*xi0, 3>, (none) -> (() -> ()), !t<x y>)
"t.least"() {a = affine_map<(i) -> (-9223372036854775808, i * -9223372036854775808)>} : () -> ()
"t.space"() : () -> memref<4xf32, #gpu.address_space<workgroup>>
"t.encoded"() : () -> tensor<2xi8, array<i64: 1, 0>>
