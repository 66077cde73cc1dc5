// RUN: --convert-to-llvm
func.func @square(%cell: memref<i32>) -> i32 {
  %old = memref.generic_atomic_rmw %cell[] : memref<i32> {
  ^bb0(%current: i32):
    %square = arith.muli %current, %current : i32
    memref.atomic_yield %square : i32
  }
  return %old : i32
}
