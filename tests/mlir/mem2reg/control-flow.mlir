// RUN: --mem2reg
func.func @loop(%start: i32, %again: i1) -> i32 {
  %slot = memref.alloca() : memref<i32>
  memref.store %start, %slot[] : memref<i32>
  cf.br ^body
^body:
  %old = memref.load %slot[] : memref<i32>
  %new = arith.addi %old, %old : i32
  memref.store %new, %slot[] : memref<i32>
  cf.cond_br %again, ^body, ^exit
^exit:
  %last = memref.load %slot[] : memref<i32>
  return %last : i32
}
func.func @stored_on_one_path(%x: i32, %flag: i1) -> i32 {
  %slot = memref.alloca() : memref<i32>
  cf.cond_br %flag, ^store, ^join
^store:
  memref.store %x, %slot[] : memref<i32>
  cf.br ^join
^join:
  %copy = memref.load %slot[] : memref<i32>
  memref.store %copy, %slot[] : memref<i32>
  %result = memref.load %slot[] : memref<i32>
  return %result : i32
}
func.func @dead_at_the_join(%x: i32, %flag: i1) {
  %slot = memref.alloca() : memref<i32>
  cf.cond_br %flag, ^store, ^join
^store:
  memref.store %x, %slot[] : memref<i32>
  cf.br ^join
^join:
  return
}
