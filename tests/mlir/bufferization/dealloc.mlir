// RUN: --canonicalize

func.func @repeats(%a: memref<f32>, %b: memref<i8>, %p: i1, %q: i1) -> (i1, i1, i1) {
  %0:3 = bufferization.dealloc (%a, %b, %a, %b : memref<f32>, memref<i8>, memref<f32>, memref<i8>) if (%p, %p, %q, %p)
    retain (%b, %a, %b : memref<i8>, memref<f32>, memref<i8>)
  return %0#0, %0#1, %0#2 : i1, i1, i1
}

func.func @never(%a: memref<f32>, %b: memref<f32>, %p: i1) -> i1 {
  %false = arith.constant false
  bufferization.dealloc (%a, %b : memref<f32>, memref<f32>) if (%false, %p)
  %0 = bufferization.dealloc (%a : memref<f32>) if (%false) retain (%b : memref<f32>)
  return %0 : i1
}

func.func @bases(%a: memref<2xf32>, %p: i1) -> memref<2xf32> {
  %new = memref.alloc() : memref<2xf32>
  %unused = memref.alloc() : memref<2xf32>
  %0:4 = memref.extract_strided_metadata %new : memref<2xf32> -> memref<f32>, index, index, index
  %1:4 = memref.extract_strided_metadata %a : memref<2xf32> -> memref<f32>, index, index, index
  bufferization.dealloc (%0#0, %1#0, %unused : memref<f32>, memref<f32>, memref<2xf32>) if (%p, %p, %p)
  return %new : memref<2xf32>
}
