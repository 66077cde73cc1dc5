// RUN: --remove-dead-values
func.func private @shrinks(%used: i32, %unused: i32) -> (i32, i32) {
  %dropped = arith.muli %unused, %unused : i32
  return %used, %dropped : i32, i32
}
func.func @keeps_its_signature(%x: i32, %unused: i32) -> i32 {
  %wasted = arith.addi %x, %x : i32
  %both:2 = call @shrinks(%x, %wasted) : (i32, i32) -> (i32, i32)
  return %both#0 : i32
}
