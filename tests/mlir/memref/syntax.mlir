// RUN:
memref.global "private" constant @table : memref<2xi32> = dense<[4, 5]> {alignment = 16}
memref.global @scratch : memref<8xf32> = uninitialized
memref.global @elsewhere : memref<f32>

func.func @f(%m: memref<4x?xf32>, %tag: memref<1xi32>, %i: index, %x: f32) {
  %table = memref.get_global @table : memref<2xi32>
  %list = memref.alloc(%i) : memref<?xf32>
  %longer = memref.realloc %list : memref<?xf32> to memref<9xf32>
  %aligned = memref.assume_alignment %m, 16 : memref<4x?xf32>
  %apart:2 = memref.distinct_objects %m, %tag : memref<4x?xf32>, memref<1xi32>
  %address = memref.extract_aligned_pointer_as_index %m : memref<4x?xf32> -> index
  memref.prefetch %m[%i, %i], write, locality<2>, data : memref<4x?xf32>
  memref.dma_start %m[%i, %i], %longer[%i], %i, %tag[%i], %i, %i : memref<4x?xf32>, memref<9xf32>, memref<1xi32>
  memref.dma_wait %tag[%i], %i : memref<1xi32>
  %old = memref.atomic_rmw addf %x, %longer[%i] : (f32, memref<9xf32>) -> f32
  %older = memref.generic_atomic_rmw %longer[%i] : memref<9xf32> {
  ^bb0(%current: f32):
    memref.atomic_yield %current : f32
  }
  %kept = memref.alloca_scope -> f32 {
    memref.alloca_scope.return %x : f32
  }
  return
}
