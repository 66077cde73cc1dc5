// RUN: --int-range-optimizations
func.func @guard(%m: memref<i1>, %blocks: index) {
  %c1 = arith.constant 1 : index
  %c32 = arith.constant 32 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %blocks, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c32, %sy = %c1, %sz = %c1) {
    %thread = gpu.thread_id x
    %block = gpu.block_id x
    %always = arith.cmpi slt, %thread, %c32 : index
    %sometimes = arith.cmpi slt, %block, %c32 : index
    memref.store %always, %m[] : memref<i1>
    memref.store %sometimes, %m[] : memref<i1>
    gpu.terminator
  }
  return
}
