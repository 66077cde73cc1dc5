// RUN: --allow-unregistered-dialect --duplicate-function-elimination
// DIFFERS: symbol-in-properties
func.func private @first() {
  return
}
func.func private @second() {
  return
}
"t.use"() <{target = @second}> : () -> ()
