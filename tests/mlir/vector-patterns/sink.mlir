// RUN: --transform-interpreter --split-input-file

func.func @transposes(%a: vector<2x3xf32>) -> vector<3x2xi1> {
  %t = vector.transpose %a, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
  %k = arith.constant dense<2.0> : vector<3x2xf32>
  %r = arith.cmpf olt, %t, %k : vector<3x2xf32>
  return %r : vector<3x2xi1>
}

func.func @broadcasts(%a: f32) -> vector<3x2xf32> {
  %t = vector.broadcast %a : f32 to vector<3x2xf32>
  %k = arith.constant dense<2.0> : vector<3x2xf32>
  %r = arith.mulf %k, %t : vector<3x2xf32>
  return %r : vector<3x2xf32>
}

func.func @casts(%a: vector<2xi8>) -> vector<3x2xi32> {
  %t = vector.broadcast %a : vector<2xi8> to vector<3x2xi8>
  %r = arith.extsi %t : vector<3x2xi8> to vector<3x2xi32>
  return %r : vector<3x2xi32>
}

func.func @extracts(%a: vector<4xf32>, %b: vector<4xf32>) -> f32 {
  %s = arith.subf %a, %b : vector<4xf32>
  %r = vector.extract %s[2] : f32 from vector<4xf32>
  return %r : f32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %ops = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %ops {
      transform.apply_patterns.vector.sink_ops
    } : !transform.any_op
    transform.yield
  }
}

// -----

func.func @loads(%m: memref<?x?xf32>, %i: index) -> vector<4xf32> {
  %v = vector.load %m[%i, %i] : memref<?x?xf32>, vector<2x4xf32>
  %r = vector.extract %v[1] : vector<4xf32> from vector<2x4xf32>
  return %r : vector<4xf32>
}

func.func @stores(%m: memref<?xf32>, %i: index, %x: f32) {
  %v = vector.broadcast %x : f32 to vector<1xf32>
  vector.store %v, %m[%i] : memref<?xf32>, vector<1xf32>
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %ops = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %ops {
      transform.apply_patterns.vector.sink_mem_ops
    } : !transform.any_op
    transform.yield
  }
}
