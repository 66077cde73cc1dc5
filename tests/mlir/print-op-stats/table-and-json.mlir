// RUN: --allow-unregistered-dialect --print-op-stats --print-op-stats=json
func.func @f() {
  "undotted"() : () -> ()
  "lab.two.dots"() : () -> ()
  "lab.two.dots"() : () -> ()
  return
}
