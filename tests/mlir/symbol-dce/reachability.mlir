// RUN: --symbol-dce
func.func private @ping() {
  call @pong() : () -> ()
  return
}
func.func private @pong() {
  call @ping() : () -> ()
  return
}
func.func private @called()
func.func private @named_in_attribute()
func.func @main() attributes {hooks = [@named_in_attribute, @library::@wanted]} {
  call @called() : () -> ()
  return
}
module @library attributes {sym_visibility = "private"} {
  func.func nested @wanted()
  func.func nested @unwanted()
}
