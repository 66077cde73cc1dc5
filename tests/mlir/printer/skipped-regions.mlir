// RUN: --mlir-print-skip-regions
module @outer {
  func.func private @hidden()
}
