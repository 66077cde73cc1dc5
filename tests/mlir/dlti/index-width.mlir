// RUN: --finalize-memref-to-llvm=use-aligned-alloc --convert-func-to-llvm --reconcile-unrealized-casts

module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32, !llvm.ptr = dense<32> : vector<3xi64>>} {
  func.func @allocate(%n: index) -> memref<?xvector<8xindex>> {
    %buffer = memref.alloc(%n) : memref<?xvector<8xindex>>
    return %buffer : memref<?xvector<8xindex>>
  }
}
