// RUN: --ownership-based-buffer-deallocation
func.func private @make() -> memref<2xf32>
func.func @branches(%c: i1, %given: memref<2xf32>) -> memref<2xf32> {
  %early = memref.alloc() : memref<2xf32>
  %called = call @make() : () -> memref<2xf32>
  cf.cond_br %c, ^left(%called : memref<2xf32>), ^right
^left(%passed: memref<2xf32>):
  memref.copy %early, %passed : memref<2xf32> to memref<2xf32>
  cf.br ^end(%passed : memref<2xf32>)
^right:
  %stack = memref.alloca() : memref<2xf32>
  memref.copy %stack, %called : memref<2xf32> to memref<2xf32>
  cf.br ^end(%given : memref<2xf32>)
^end(%result: memref<2xf32>):
  memref.copy %early, %result : memref<2xf32> to memref<2xf32>
  return %result : memref<2xf32>
}
func.func @regions(%c: i1, %n: index, %given: memref<2xf32>) -> memref<2xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %last = scf.for %i = %c0 to %n step %c1 iter_args(%old = %given) -> memref<2xf32> {
    %next = scf.if %c -> memref<2xf32> {
      %new = memref.alloc() : memref<2xf32>
      memref.copy %old, %new : memref<2xf32> to memref<2xf32>
      scf.yield %new : memref<2xf32>
    } else {
      scf.yield %old : memref<2xf32>
    }
    scf.yield %next : memref<2xf32>
  }
  %r = scf.while (%p = %last) : (memref<2xf32>) -> memref<2xf32> {
    scf.condition(%c) %p : memref<2xf32>
  } do {
  ^bb0(%q: memref<2xf32>):
    %new = memref.alloc() : memref<2xf32>
    scf.yield %new : memref<2xf32>
  }
  %either = arith.select %c, %r, %given : memref<2xf32>
  return %either : memref<2xf32>
}
func.func @manual() {
  %own = memref.alloc() {bufferization.manual_deallocation} : memref<2xf32>
  memref.dealloc %own {bufferization.manual_deallocation} : memref<2xf32>
  return
}
