// RUN: --canonicalize
func.func @waits(%given: !gpu.async.token, %m: memref<4xf32>, %n: index) -> index {
  %nothing = gpu.wait async
  %same = gpu.wait async [%nothing, %given]
  gpu.wait [%same]
  gpu.wait
  %unread = gpu.alloc () : memref<4xf32>
  gpu.memcpy %unread, %m : memref<4xf32>, memref<4xf32>
  gpu.dealloc %unread : memref<4xf32>
  %c1 = arith.constant 1 : index
  %buffer = gpu.alloc (%n) : memref<2x?xf32>
  %size = memref.dim %buffer, %c1 : memref<2x?xf32>
  return %size : index
}

func.func @launch(%m: memref<?x?xf32>, %n: index, %x: f32) {
  %c1 = arith.constant 1 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %c1, %sz = %c1) {
    gpu.barrier
    gpu.barrier
    %sum = gpu.all_reduce add %x {} : (f32) -> f32
    %own = gpu.subgroup_reduce mul %sum cluster(size = 1) : (f32) -> f32
    memref.store %own, %m[%by, %tx] : memref<?x?xf32>
    gpu.terminator
  }
  return
}
