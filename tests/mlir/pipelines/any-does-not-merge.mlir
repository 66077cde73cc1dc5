// RUN: --mlir-print-ir-before-all -p 'builtin.module(func.func(cse),any(sccp))'
func.func private @a()
module @inner {}
func.func private @b()
