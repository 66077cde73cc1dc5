// RUN: --finalize-memref-to-llvm
// DIFFERS: reshape-sizes, single-block-region

func.func @reshape(%m: memref<6xf32>, %sizes: memref<?xindex>) -> memref<*xf32> {
  %0 = memref.reshape %m(%sizes) : (memref<6xf32>, memref<?xindex>) -> memref<*xf32>
  return %0 : memref<*xf32>
}

func.func @narrow_sizes(%m: memref<*xf32>, %sizes: memref<2xi32, strided<[3]>>) -> memref<*xf32> {
  %0 = memref.reshape %m(%sizes) : (memref<*xf32>, memref<2xi32, strided<[3]>>) -> memref<*xf32>
  return %0 : memref<*xf32>
}

func.func @no_room_for_a_loop(%m: memref<*xf32>, %sizes: memref<?xindex>, %p: i1) {
  scf.if %p {
    %0 = memref.reshape %m(%sizes) : (memref<*xf32>, memref<?xindex>) -> memref<*xf32>
  }
  return
}

func.func @other_space(%m: memref<*xf32>) -> memref<*xf32, 1> {
  %0 = memref.memory_space_cast %m : memref<*xf32> to memref<*xf32, 1>
  return %0 : memref<*xf32, 1>
}
