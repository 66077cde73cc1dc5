// RUN: --transform-interpreter
func.func @once(%m: memref<index>, %flag: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c12 = arith.constant 12 : index
  scf.for %i = %c1 to %c3 step %c3 {
    memref.store %i, %m[] : memref<index>
  }
  scf.forall (%i) in (1) {
    scf.if %flag {
      memref.store %c3, %m[] : memref<index>
    } else {
      memref.store %i, %m[] : memref<index>
    }
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %it = transform.structured.match ops{["scf.for", "scf.forall"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.loop.promote_if_one_iteration %it : !transform.any_op
    %if = transform.structured.match ops{["scf.if"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.scf.take_assumed_branch %if take_else_branch : (!transform.any_op) -> ()
    transform.yield
  }
}
