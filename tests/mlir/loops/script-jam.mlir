// RUN: --transform-interpreter
func.func @nest(%m: memref<12x12xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c12 = arith.constant 12 : index
  scf.for %i = %c0 to %c12 step %c3 {
    scf.for %j = %c0 to %c12 step %c1 {
      memref.store %j, %m[%i, %j] : memref<12x12xindex>
    }
  } {chosen}
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %it = transform.structured.match attributes {chosen} in %root : (!transform.any_op) -> !transform.any_op
    transform.loop.unroll_and_jam %it {factor = 2} : !transform.any_op
    transform.yield
  }
}
