// RUN: --allow-unregistered-dialect --verify-roundtrip
// DIFFERS: mlir-opt prints the empty symbol name as text that it cannot read
// An empty symbol name prints in a form that reads back.
module @"" {
  func.func @""() {
    call @""() : () -> ()
    "t.refer"() {flat = @"", inner = @a::@"", outer = @""::@a} : () -> ()
    return
  }
}
