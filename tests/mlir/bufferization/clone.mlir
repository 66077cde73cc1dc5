// RUN: --canonicalize

func.func @clone_is_freed(%m: memref<4xf32>, %i: index) -> f32 {
  %0 = bufferization.clone %m : memref<4xf32> to memref<?xf32>
  %1 = memref.load %0[%i] : memref<?xf32>
  memref.dealloc %0 : memref<?xf32>
  return %1 : f32
}

func.func @source_is_freed(%m: memref<2x2xf32>) -> memref<4xf32> {
  %0 = memref.collapse_shape %m [[0, 1]] : memref<2x2xf32> into memref<4xf32>
  %1 = bufferization.clone %0 : memref<4xf32> to memref<4xf32>
  memref.dealloc %m : memref<2x2xf32>
  return %1 : memref<4xf32>
}

func.func @both_are_freed(%m: memref<4xf32>) {
  %0 = bufferization.clone %m : memref<4xf32> to memref<4xf32>
  memref.dealloc %m : memref<4xf32>
  memref.dealloc %0 : memref<4xf32>
  return
}

func.func @another_is_freed_first(%m: memref<4xf32>, %other: memref<4xf32>) {
  %0 = bufferization.clone %m : memref<4xf32> to memref<4xf32>
  memref.dealloc %other : memref<4xf32>
  memref.dealloc %0 : memref<4xf32>
  return
}

func.func @of_cast(%m: memref<4xf32>) -> memref<?xf32> {
  %0 = memref.cast %m : memref<4xf32> to memref<?xf32>
  %1 = bufferization.clone %0 : memref<?xf32> to memref<?xf32>
  %unused = bufferization.clone %m : memref<4xf32> to memref<4xf32>
  return %1 : memref<?xf32>
}
