// RUN: --mlir-print-local-scope
func.func @every_op(%a: index, %b: index, %m: memref<?x8xf32>, %near: memref<8xf32, 2>, %tag: memref<1xi32>, %x: f32) {
  %0 = affine.apply affine_map<(i)[n] -> (i * 2 - n)>(%a)[%b] {note}
  %1 = affine.min affine_map<(i) -> (i, 7)>(%a)
  %2:3 = affine.delinearize_index %a into (%b, 4) : index, index, index
  %3 = affine.linearize_index disjoint [%2#0, %2#1] by (2, %b) : index
  %4 = affine.for %i = max affine_map<()[n] -> (n, 1)>()[%a] to %b step 3 iter_args(%sum = %x) -> f32 {
    %5 = affine.if affine_set<(i)[n] : (n - i >= 0, i mod 2 == 0)>(%i)[%b] -> f32 {
      %6 = affine.load %m[%i + symbol(%a), %i floordiv 2] : memref<?x8xf32>
      affine.yield %6 : f32
    } else {
      affine.yield %sum : f32
    }
    %7 = affine.vector_load %m[%i, 0] : memref<?x8xf32>, vector<4xf32>
    affine.vector_store %7, %m[%i, 4] : memref<?x8xf32>, vector<4xf32>
    affine.prefetch %m[%i + 3, 0], write, locality<2>, data : memref<?x8xf32>
    affine.dma_start %m[%i, 0], %near[0], %tag[0], %a, %b, %b : memref<?x8xf32>, memref<8xf32, 2>, memref<1xi32>
    affine.dma_wait %tag[0], %a : memref<1xi32>
    affine.yield %5 : f32
  }
  %8 = affine.parallel (%i, %j) = (0, max(%a, symbol(%b))) to (min(%a + 1, 9), 8) step (1, 2) reduce ("mulf") -> f32 {
    affine.store %x, %m[%i, %j] : memref<?x8xf32>
    affine.yield %x : f32
  }
  return
}
