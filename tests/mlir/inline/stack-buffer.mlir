// RUN: --inline
// DIFFERS: inline-stack-into-loop
// Only the call outside the loops is inlined.
func.func private @use(memref<64xi8>)
func.func private @scratch() {
  %room = memref.alloca() : memref<64xi8>
  call @use(%room) : (memref<64xi8>) -> ()
  return
}
func.func @main(%from: index, %to: index, %again: i1) {
  call @scratch() : () -> ()
  scf.for %i = %from to %to step %to {
    func.call @scratch() : () -> ()
  }
  cf.br ^round
^round:
  call @scratch() : () -> ()
  cf.cond_br %again, ^round, ^done
^done:
  return
}
