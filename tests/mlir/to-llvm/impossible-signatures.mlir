// RUN: --convert-func-to-llvm --split-input-file
// DIFFERS: mlir-opt makes an `llvm.func` whose generic form it cannot read
func.func private @takes_nothing(!llvm.void)
func.func private @gives_a_label() -> !llvm.label
func.func private @packs_a_token() -> (!llvm.token, i1)
func.func private @but_passes_one(!llvm.token) -> !llvm.token
func.func @caller() {
  %0:2 = call @packs_a_token() : () -> (!llvm.token, i1)
  return
}
// -----
llvm.func @takes_a_function(i8, !llvm.func<void (...)>)
// -----
llvm.func @gives_metadata() -> !llvm.metadata
