// RUN: --mlir-print-ir-before-all -p 'builtin.module(any(cse,affine-loop-invariant-code-motion))'
func.func private @a()
module @inner {}
func.func private @b()
