// RUN: --symbol-dce
// A reference into a private module keeps the module, and of its hidden symbols only that one.
module @library attributes {sym_visibility = "private"} {
  func.func nested @wanted()
  func.func nested @unwanted()
}
module @forgotten attributes {sym_visibility = "private"} {
  func.func nested @inside()
}
func.func @main() attributes {uses = @library::@wanted} {
  return
}
