// RUN: --remove-dead-values
func.func private @log(i32)

// The branches that come of inlining the region are simplified too.
func.func @touched(%n: i32) {
  scf.execute_region {
    cf.br ^next
  ^next:
    func.call @log(%n) : (i32) -> ()
    scf.yield
  }
  return
}

// No op with regions leads here.
func.func @untouched(%n: i32) {
  cf.br ^next
^next:
  call @log(%n) : (i32) -> ()
  return
}
