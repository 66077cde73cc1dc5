// RUN: --allow-unknown-syntax --cse
// DIFFERS: mlir-opt has no --allow-unknown-syntax
omp.private {type = private} @own : i32
func.func @f(%p: !llvm.ptr, %n: i32, %loop: !omp.cli) {
  omp.parallel private(@own %p -> %mine : !llvm.ptr) {
    omp.single {
      llvm.store %n, %mine : i32, !llvm.ptr
      omp.terminator
    }
    "omp.taskwait"() {kind = #omp<memoryorderkind acquire>} : () -> ()
    omp.terminator
  }
  return
}
