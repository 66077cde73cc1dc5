// RUN: --composite-fixed-point-pass='name=Tidy pipeline=symbol-dce,symbol-privatize' --mlir-print-ir-after-all --mlir-print-ir-after-change
func.func @needs_two_rounds() { return }
