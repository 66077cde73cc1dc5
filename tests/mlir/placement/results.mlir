// RUN: --drop-equivalent-buffer-results --buffer-results-to-out-params="add-result-attr hoist-static-allocs hoist-dynamic-allocs"
func.func private @same(%m: memref<4xf32>) -> memref<?xf32> {
  %any = memref.cast %m : memref<4xf32> to memref<?xf32>
  return %any : memref<?xf32>
}
func.func private @new(%n: index) -> (memref<2xf32>, index, memref<?xf32>) {
  %fixed = memref.alloc() : memref<2xf32>
  %sized = memref.alloc(%n) : memref<?xf32>
  return %fixed, %n, %sized : memref<2xf32>, index, memref<?xf32>
}
func.func @caller(%m: memref<4xf32>, %n: index) -> (memref<?xf32>, memref<2xf32>, index, memref<?xf32>) {
  %a = call @same(%m) : (memref<4xf32>) -> memref<?xf32>
  %b:3 = call @new(%n) : (index) -> (memref<2xf32>, index, memref<?xf32>)
  return %a, %b#0, %b#1, %b#2 : memref<?xf32>, memref<2xf32>, index, memref<?xf32>
}
