// RUN: --ensure-debug-info-scope-on-llvm-func --mlir-print-debuginfo
module {
  llvm.func @declared() loc(unknown)
  llvm.func @defined(%x: i32 loc("src/a.c":2:9)) {
    %0 = llvm.add %x, %x : i32 loc(callsite("lib/b.h":3:4 at "src/a.c":7:8))
    %1 = llvm.mul %x, %x : i32 loc("macros.h":5:6)
    llvm.return loc("src/a.c":9:1)
  } loc("src/a.c":2:3)
} loc("src/unit.c":1:1)
