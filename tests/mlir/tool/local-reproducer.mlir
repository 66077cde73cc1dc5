// RUN: --mlir-disable-threading --mlir-pass-pipeline-crash-reproducer=r.mlir --mlir-pass-pipeline-local-reproducer -p 'builtin.module(func.func(cse,symbol-dce))'
func.func @a() {
  %unused = arith.constant 1 : i32
  return
}
