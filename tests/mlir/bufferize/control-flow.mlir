// RUN: --one-shot-bufferize="bufferize-function-boundaries allow-return-allocs-from-loops"
func.func @swap(%a: tensor<4xi32>, %b: tensor<4xi32>, %n: index, %x: i32) -> (tensor<4xi32>, tensor<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%p = %a, %q = %b) -> (tensor<4xi32>, tensor<4xi32>) {
    %next = tensor.insert %x into %p[%c0] : tensor<4xi32>
    scf.yield %q, %next : tensor<4xi32>, tensor<4xi32>
  }
  return %r#0, %r#1 : tensor<4xi32>, tensor<4xi32>
}
func.func @choice(%c: i1, %t: tensor<4xi32>, %x: i32) -> tensor<4xi32> {
  %r = scf.if %c -> tensor<4xi32> {
    scf.yield %t : tensor<4xi32>
  } else {
    %s = tensor.splat %x : tensor<4xi32>
    scf.yield %s : tensor<4xi32>
  }
  return %r : tensor<4xi32>
}
func.func @count_down(%t: tensor<1xi32>) -> tensor<1xi32> {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1 : i32
  %r = scf.while (%p = %t) : (tensor<1xi32>) -> tensor<1xi32> {
    %v = tensor.extract %p[%c0] : tensor<1xi32>
    %more = arith.cmpi sgt, %v, %one : i32
    scf.condition(%more) %p : tensor<1xi32>
  } do {
  ^bb0(%q: tensor<1xi32>):
    %v = tensor.extract %q[%c0] : tensor<1xi32>
    %less = arith.subi %v, %one : i32
    %next = tensor.insert %less into %q[%c0] : tensor<1xi32>
    scf.yield %next : tensor<1xi32>
  }
  return %r : tensor<1xi32>
}
func.func @threads(%t: tensor<8xi32>, %x: i32) -> tensor<8xi32> {
  %r = scf.forall (%i) = (0) to (8) step (2) shared_outs(%out = %t) -> tensor<8xi32> {
    %part = tensor.extract_slice %out[%i] [2] [1] : tensor<8xi32> to tensor<2xi32>
    %filled = linalg.fill ins(%x : i32) outs(%part : tensor<2xi32>) -> tensor<2xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %filled into %out[%i] [2] [1] : tensor<2xi32> into tensor<8xi32>
    }
  }
  return %r : tensor<8xi32>
}
func.func @branches(%c: i1, %t: tensor<4xi32>) -> tensor<4xi32> {
  %new = tensor.empty() : tensor<4xi32>
  cf.cond_br %c, ^end(%t : tensor<4xi32>), ^other
^other:
  cf.br ^end(%new : tensor<4xi32>)
^end(%r: tensor<4xi32>):
  return %r : tensor<4xi32>
}
