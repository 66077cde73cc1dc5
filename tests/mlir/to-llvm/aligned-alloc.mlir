// RUN: --finalize-memref-to-llvm=use-aligned-alloc=true
func.func @sizes() {
  %whole = memref.alloc() : memref<8xf32>
  %padded = memref.alloc() : memref<3xf32>
  return
}
