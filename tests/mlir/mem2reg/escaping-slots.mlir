// RUN: --mem2reg
func.func @held_by_another_slot(%x: i32) -> i32 {
  %inner = memref.alloca() : memref<i32>
  %outer = memref.alloca() : memref<memref<i32>>
  memref.store %x, %inner[] : memref<i32>
  memref.store %inner, %outer[] : memref<memref<i32>>
  %pointer = memref.load %outer[] : memref<memref<i32>>
  %result = memref.load %pointer[] : memref<i32>
  return %result : i32
}
func.func @stays(%x: i32, %flag: i1, %outside: memref<memref<i32>>) {
  %nested = memref.alloca() : memref<i32>
  scf.if %flag {
    memref.store %x, %nested[] : memref<i32>
  }
  %escapes = memref.alloca() : memref<i32>
  memref.store %escapes, %outside[] : memref<memref<i32>>
  return
}
