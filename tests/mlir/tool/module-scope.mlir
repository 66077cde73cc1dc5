// RUN: --mlir-print-ir-after-all --mlir-print-ir-module-scope -p 'builtin.module(func.func(cse))'
// DIFFERS: with threads on, mlir-opt refuses to dump the whole module
func.func @a() {
  %unused = arith.constant 1 : i32
  return
}
func.func @b() attributes {chosen} {
  %unused = arith.constant 2 : i32
  return
}
