// RUN: --allow-unregistered-dialect
// DIFFERS: mlir-opt cannot read a sparse literal with one repeated index, although it prints it
"demo.numbers"() {plain = [1, 2.5, 3 : i8, 0x7FF0000000000000 : f64], unsigned = 255 : ui8, flag = true} : () -> ()
"demo.strings"() {"not a word" = "quote \" slash \\ tab \t", symbol = @outer::@"inner one", typed = "s" : i32} : () -> ()
"demo.arrays"() {none = array<i16>, bits = array<i1: true, false>, bytes = array<ui8: 200>, reals = array<f32: 0.5>} : () -> ()
"demo.dense"() {grid = dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>, same = dense<[7, 7]> : vector<2xi32>} : () -> ()
"demo.dense"() {empty = dense<> : tensor<2x0xf32>, pairs = dense<[(1, 2), (3, 4)]> : tensor<2xcomplex<i8>>} : () -> ()
"demo.sparse"() {some = sparse<[[0, 1], [1, 0]], [5, 6]> : tensor<2x2xi8>, none = sparse<> : tensor<2xi8>} : () -> ()
"demo.opaque"() {short = #demo.word<1, 2>, long = #demo<"two words">, ty = !demo<1 thing>} : () -> ()
"demo.repeated"() {index = sparse<0, [5, 6]> : tensor<2x2xi8>} : () -> ()
"demo.groups"() {arrow = #demo<a<(i) -> "\">">>, two = #demo<a<1> b<2>>} : () -> ()
