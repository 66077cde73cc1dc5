// RUN: --pass-pipeline="builtin.module(gpu.module(gpu.func(cse, canonicalize)))"
gpu.module @kernels {
  gpu.func @twice(%m: memref<8xindex>) kernel {
    %a = gpu.thread_id x
    %b = gpu.thread_id x
    %unused = gpu.block_id y
    memref.store %a, %m[%b] : memref<8xindex>
    gpu.return
  }
}
