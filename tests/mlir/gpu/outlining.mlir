// RUN: --gpu-launch-sink-index-computations --gpu-kernel-outlining=data-layout-str=#dlti.dl_spec<index=32>
memref.global constant @table : memref<2xf32> = dense<[1.0, 2.0]>

func.func @lookup(%i: index) -> f32 {
  %table = memref.get_global @table : memref<2xf32>
  %x = memref.load %table[%i] : memref<2xf32>
  return %x : f32
}

func.func @host(%m: memref<?xf32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %size = memref.dim %m, %c0 : memref<?xf32>
  %twice = arith.addi %n, %n : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %c2, %sy = %c2, %sz = %c2)
      workgroup(%shared : memref<2xf32, 3>) {
    %x = func.call @lookup(%tx) : (index) -> f32
    %fits = arith.cmpi ult, %twice, %size : index
    cf.cond_br %fits, ^store, ^end
  ^store:
    memref.store %x, %m[%twice] : memref<?xf32>
    gpu.terminator
  ^end:
    gpu.terminator
  }
  %t = gpu.launch async blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
    gpu.terminator
  }
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) module(@own) function(@named) {
    gpu.terminator
  }
  return
}
