// RUN:
omp.declare_reduction @sum : i64 init {
^bb0(%mold: i64):
  %zero = llvm.mlir.constant(0 : i64) : i64
  omp.yield(%zero : i64)
} combiner {
^bb0(%a: i64, %b: i64):
  %both = llvm.add %a, %b : i64
  omp.yield(%both : i64)
}

// Gives 1 + (7 + 4 + 1) * 3, for the three values of %j.
llvm.func @main() -> i64 {
  %one = llvm.mlir.constant(1 : i64) : i64
  %c1 = llvm.mlir.constant(1 : i32) : i32
  %c3 = llvm.mlir.constant(3 : i32) : i32
  %c7 = llvm.mlir.constant(7 : i32) : i32
  %down = llvm.mlir.constant(-3 : i32) : i32
  %true = llvm.mlir.constant(true) : i1
  %total = llvm.alloca %one x i64 : (i64) -> !llvm.ptr
  llvm.store %one, %total : i64, !llvm.ptr
  omp.parallel if(%true) num_threads(%c3 : i32) reduction(@sum %total -> %own : !llvm.ptr) {
    omp.wsloop nowait {
      omp.loop_nest (%i, %j) : i32 = (%c7, %c1) to (%c1, %c3) inclusive step (%down, %c1) {
        %term = llvm.sext %i : i32 to i64
        %old = llvm.load %own : !llvm.ptr -> i64
        %new = llvm.add %old, %term : i64
        llvm.store %new, %own : i64, !llvm.ptr
        omp.yield
      }
    }
    omp.barrier
    omp.terminator
  }
  %result = llvm.load %total : !llvm.ptr -> i64
  llvm.return %result : i64
}
