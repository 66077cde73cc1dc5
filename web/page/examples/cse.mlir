// %again repeats %first, so it goes. %later looks
// the same too, but a store comes before it.
func.func @reload(%cell: memref<i32>) -> i32 {
  %first = memref.load %cell[] : memref<i32>
  %again = memref.load %cell[] : memref<i32>
  %sum = arith.addi %first, %again : i32
  memref.store %sum, %cell[] : memref<i32>
  %later = memref.load %cell[] : memref<i32>
  %result = arith.addi %sum, %later : i32
  return %result : i32
}
