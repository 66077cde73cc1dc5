// RUN: --split-input-file
func.func @after_a_tab() -> i32 {
	return
}
// -----
func.func @inlined() -> i32 {
  return loc(callsite("callee.c":1:2 at callsite("caller.c":3:4 at "main.c":5:6)))
}
// -----
func.func @without_a_position() -> i32 {
  return loc("only a name")
}
// -----
func.func @with_a_region(%x: i32 {plain}) {
  return
}
