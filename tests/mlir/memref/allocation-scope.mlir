// RUN: --canonicalize --allow-unregistered-dialect
func.func @allocates_nothing(%m: memref<i8>, %x: i8) {
  memref.alloca_scope {
    memref.store %x, %m[] : memref<i8>
  }
  "demo.later"() : () -> ()
  return
}
func.func @frees_early() {
  memref.alloca_scope {
    %m = memref.alloca() : memref<i8>
    "demo.use"(%m) : (memref<i8>) -> ()
  }
  "demo.later"() : () -> ()
  return
}
func.func @ends_the_function(%flag: i1) {
  scf.if %flag {
    memref.alloca_scope {
      %m = memref.alloca() : memref<i8>
      "demo.use"(%m) : (memref<i8>) -> ()
    }
  }
  return
}
