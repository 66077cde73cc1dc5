// RUN: --llvm-legalize-for-export --mlir-print-local-scope
llvm.func @edges(%n: i8, %m: i8) -> i8 {
  llvm.switch %n : i8, ^first(%n : i8) [0: ^second(%n : i8), 1: ^second(%m : i8), 2: ^first(%m : i8), 3: ^bare, 4: ^bare]
^first(%a: i8):
  llvm.return %a : i8
^second(%b: i8):
  llvm.return %b : i8
^bare:
  llvm.return %n : i8
}
llvm.func @fragments() attributes {my.places = [#llvm.di_expression<[DW_OP_deref, DW_OP_LLVM_fragment(1, 2), DW_OP_LLVM_fragment(8, 16), DW_OP_LLVM_fragment(32, 64)]>]}
