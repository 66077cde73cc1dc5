// RUN: --mlir-print-debuginfo
func.func @short() -> i32 {
  return loc("short.py":3:1)
}
