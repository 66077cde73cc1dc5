// RUN: --transform-interpreter --split-input-file
func.func @stream(%in: memref<64xf32>, %out: memref<8xf32>, %n: index) {
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  %buffer = memref.alloc() : memref<8xf32>
  scf.for %i = %c2 to %n step %c8 {
    %part = memref.subview %in[%i] [8] [1] : memref<64xf32> to memref<8xf32, strided<[1], offset: ?>>
    memref.copy %part, %buffer : memref<8xf32, strided<[1], offset: ?>> to memref<8xf32>
    %half = memref.subview %buffer[4] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: 4>>
    %x = memref.load %half[%c2] : memref<4xf32, strided<[1], offset: 4>>
    memref.store %x, %out[%c2] : memref<8xf32>
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %a = transform.structured.match ops{["memref.alloc"]} in %root : (!transform.any_op) -> !transform.op<"memref.alloc">
    %b = transform.memref.multibuffer %a {factor = 3} : (!transform.op<"memref.alloc">) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @stream(%in: memref<64xf32>, %out: memref<8xf32>, %n: index) {
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  %buffer = memref.alloc() : memref<8xf32>
  scf.for %i = %c2 to %n step %c8 {
    %part = memref.subview %in[%i] [8] [1] : memref<64xf32> to memref<8xf32, strided<[1], offset: ?>>
    memref.copy %part, %buffer : memref<8xf32, strided<[1], offset: ?>> to memref<8xf32>
    %half = memref.subview %buffer[4] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: 4>>
    %x = memref.load %half[%c2] : memref<4xf32, strided<[1], offset: 4>>
    memref.store %x, %out[%c2] : memref<8xf32>
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.memref.extract_address_computations
    } : !transform.any_op
    transform.yield
  }
}

// -----

func.func @small(%x: f32, %shape: memref<2xindex>) -> f32 {
  %c0 = arith.constant 0 : index
  %m = memref.alloc() : memref<4xf32>
  %r = memref.reshape %m(%shape) : (memref<4xf32>, memref<2xindex>) -> memref<2x?xf32>
  %y = memref.load %r[%c0, %c0] : memref<2x?xf32>
  memref.dealloc %m : memref<4xf32>
  return %y : f32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.memref.alloc_to_alloca size_limit(17)
      transform.apply_patterns.memref.expand_ops
    } : !transform.any_op
    transform.yield
  }
}

// -----

func.func @scratch(%u: vector<4xf32>, %v: vector<4xf32>, %out: memref<8xf32>, %pad: f32) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %m = memref.alloc() : memref<8xf32>
  vector.transfer_write %u, %m[%c0] {in_bounds = [true]} : vector<4xf32>, memref<8xf32>
  vector.transfer_write %v, %m[%c4] {in_bounds = [true]} : vector<4xf32>, memref<8xf32>
  vector.transfer_write %u, %out[%c0] {in_bounds = [true]} : vector<4xf32>, memref<8xf32>
  %r = vector.transfer_read %m[%c0], %pad {in_bounds = [true]} : memref<8xf32>, vector<4xf32>
  vector.transfer_write %v, %out[%c0] {in_bounds = [true]} : vector<4xf32>, memref<8xf32>
  memref.dealloc %m : memref<8xf32>
  return %r : vector<4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.memref.erase_dead_alloc_and_stores %f : (!transform.any_op) -> ()
    transform.yield
  }
}

// -----

func.func @pinned(%x: i8, %i: index) {
  %m = memref.alloca() : memref<3xi8>
  memref.store %x, %m[%i] : memref<3xi8>
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %a = transform.structured.match ops{["memref.alloca"]} in %root : (!transform.any_op) -> !transform.op<"memref.alloca">
    %get, %global = transform.memref.alloca_to_global %a : (!transform.op<"memref.alloca">) -> (!transform.any_op, !transform.any_op)
    transform.annotate %global "made" : !transform.any_op
    transform.yield
  }
}

// -----

func.func @edge(%n: index, %x: f32) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %n step %c4 {
    %size = affine.min affine_map<(i)[n] -> (4, n - i)>(%i)[%n]
    %m = memref.alloca(%size) : memref<?xf32>
    memref.store %x, %m[%c0] : memref<?xf32>
    %t = tensor.empty(%size) : tensor<?xf32>
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %a = transform.structured.match ops{["memref.alloca"]} in %root : (!transform.any_op) -> !transform.any_op
    %b = transform.memref.make_loop_independent %a {num_loops = 1} : (!transform.any_op) -> !transform.any_op
    %e = transform.structured.match ops{["tensor.empty"]} in %root : (!transform.any_op) -> !transform.any_op
    %l = transform.tensor.make_loop_independent %e {num_loops = 1} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
