// RUN: --mlir-print-ir-after-all --mlir-print-ir-tree-dir=ir -p 'builtin.module(cse,func.func(cse),cse)'
func.func private @f()
