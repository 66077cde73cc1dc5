// RUN: --promote-buffers-to-stack=max-alloc-size-in-bytes=64 --optimize-allocation-liveness
func.func @f(%any: memref<*xf32>, %n: index, %x: f32) -> memref<2xf32> {
  %small = memref.alloc() {alignment = 32 : i64} : memref<16xf32>
  %large = memref.alloc() : memref<17xf32>
  %padded = memref.alloc() : memref<5xvector<3xf32>>
  %rank = memref.rank %any : memref<*xf32>
  %sizes = memref.alloc(%rank) : memref<?xindex>
  %open = memref.alloc(%n) : memref<?xindex>
  %freed = memref.alloc() : memref<f32>
  memref.store %x, %freed[] : memref<f32>
  %returned = memref.alloc() : memref<2xf32>
  memref.dealloc %freed : memref<f32>
  return %returned : memref<2xf32>
}
