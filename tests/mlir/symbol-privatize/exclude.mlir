// RUN: --symbol-privatize=exclude=entry
func.func @entry() { return }
func.func @helper() { return }
module @library {
  // Only the symbols of the op that the pass runs on change.
  func.func @inner() { return }
}
module {}
