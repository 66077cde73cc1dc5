// RUN: --strip-debuginfo --mlir-print-debuginfo --mlir-print-local-scope
module @library {
  func.func @count(%n: index loc("n")) {
    scf.for %i = %n to %n step %n {
    } loc("loop.py":3:1)
    cf.br ^end(%n : index)
  ^end(%last: index loc("last")):
    return
  }
}
