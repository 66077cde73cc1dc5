// RUN: --allow-unregistered-dialect --verify-roundtrip
// An empty symbol name prints in a form that reads back.
module @"" {
  func.func @""() {
    call @""() : () -> ()
    "t.refer"() {flat = @"", inner = @a::@"", outer = @""::@a} : () -> ()
    return
  }
}
