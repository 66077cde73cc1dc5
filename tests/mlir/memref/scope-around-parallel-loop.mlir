// RUN: --canonicalize
// DIFFERS: alloca-out-of-parallel-loop
func.func private @use(memref<4xi8>)
func.func @each_thread_has_its_own(%flag: i1) {
  scf.if %flag {
    memref.alloca_scope {
      %outer = memref.alloca() : memref<4xi8>
      func.call @use(%outer) : (memref<4xi8>) -> ()
      scf.forall (%worker) in (12) {
        %room = memref.alloca() : memref<4xi8>
        func.call @use(%room) : (memref<4xi8>) -> ()
      }
    }
  }
  return
}
