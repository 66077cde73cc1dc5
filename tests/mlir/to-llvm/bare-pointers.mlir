// RUN: --convert-func-to-llvm=use-bare-ptr-memref-call-conv=true
func.func private @fill(memref<2x3xf32>) -> memref<2x3xf32>
func.func @forward(%m: memref<2x3xf32>) -> memref<2x3xf32> {
  %filled = call @fill(%m) : (memref<2x3xf32>) -> memref<2x3xf32>
  return %filled : memref<2x3xf32>
}
func.func private @needs_its_size(memref<?xf32>)
