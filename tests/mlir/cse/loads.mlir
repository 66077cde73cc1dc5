// RUN: --cse
func.func @loads(%cell: memref<i32>, %x: i32) -> (i32, i32, i32) {
  %first = memref.load %cell[] : memref<i32>
  %same = memref.load %cell[] : memref<i32>
  memref.store %x, %cell[] : memref<i32>
  %after_write = memref.load %cell[] : memref<i32>
  return %first, %same, %after_write : i32, i32, i32
}
