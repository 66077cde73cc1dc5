// RUN: --mlir-print-ir-after-all --mlir-print-op-on-diagnostic=false -p 'builtin.module(any(symbol-dce,cse),sccp)'
func.func private @a()
module @inner {}
func.func private @b()
