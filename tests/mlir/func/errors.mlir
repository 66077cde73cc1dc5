// RUN: --split-input-file --mlir-print-op-on-diagnostic=false
// DIFFERS: passlab adds a note that the input is cut short
func.func @public_declaration()
// -----
func.func @empty() {}
// -----
func.func private @mixed(%x: i32, i32)
// -----
func.func private @mixed(i32, %x: i32)
// -----
func.func private @named() attributes {sym_name = "other"}
// -----
func.func @f() {
  call @missing() : () -> ()
  return
}
// -----
func.func private @g(i32) -> i32
func.func @f(%x: i8) {
  %y = call @g(%x) : (i8) -> i32
  return
}
// -----
func.func private @g(i32) -> i32
func.func @f(%x: i32) {
  %y = call @g(%x) : (i32) -> i8
  return
}
// -----
func.func private @g(i32) -> i32
func.func @f() {
  %g = constant @g : () -> ()
  return
}
// -----
func.func @f(%x: i8) -> i32 {
  return %x : i8
}
// -----
func.func @f(%x: i8) {
  call_indirect %x() : i8
  return
}
