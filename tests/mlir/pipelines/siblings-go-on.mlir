// RUN: --mlir-print-ir-after-all --mlir-print-op-on-diagnostic=false -p 'builtin.module(any(symbol-dce,cse),sccp)'
// DIFFERS: with threads on, mlir-opt holds diagnostics back until after the dumps
func.func private @a()
module @inner {}
func.func private @b()
