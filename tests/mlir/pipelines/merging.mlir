// RUN: --mlir-print-ir-before-all -p 'builtin.module(func.func(cse),builtin.module(cse),func.func(sccp))'
func.func private @a()
module @inner {}
func.func private @b()
