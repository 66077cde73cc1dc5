// RUN: --allow-unregistered-dialect --symbol-dce
func.func private @twice()
func.func private @unused()
"t.use"() <{target = @twice}> : () -> ()
"t.use"() {target = @twice} : () -> ()
