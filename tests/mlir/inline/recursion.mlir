// RUN: --inline
// DIFFERS: inline-cycle
func.func private @log(index)

// The cycle is copied into its caller once, and not again in each later round.
func.func @enter(%n: index) {
  call @even(%n) : (index) -> ()
  return
}
func.func @even(%n: index) {
  call @log(%n) : (index) -> ()
  call @odd(%n) : (index) -> ()
  return
}
func.func @odd(%n: index) {
  %twice = arith.addi %n, %n : index
  call @even(%twice) : (index) -> ()
  return
}

// A function that calls itself is never copied.
func.func @spin(%n: index) {
  call @spin(%n) : (index) -> ()
  return
}
func.func @enter_spin(%n: index) {
  call @spin(%n) : (index) -> ()
  return
}
