// RUN: --allow-unregistered-dialect --symbol-dce
// DIFFERS: symbol-in-properties
func.func private @only_in_properties() {
  func.call @behind_it() : () -> ()
  return
}
func.func private @behind_it()
func.func private @unused()
"t.use"() <{target = @only_in_properties}> : () -> ()
