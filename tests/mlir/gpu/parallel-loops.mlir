// RUN: --gpu-map-parallel-loops --convert-parallel-loops-to-gpu
func.func @a(%n: index, %m: memref<?x?xf32>, %z: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.parallel (%x, %y) = (%c0, %c1) to (%n, %n) step (%c4, %n) {
    %u = affine.min affine_map<(d0) -> (4, d0)>(%x)
    scf.parallel (%k) = (%c0) to (%u) step (%c1) {
    scf.parallel (%k2) = (%c0) to (%u) step (%c1) {
    memref.store %z, %m[%x, %k] : memref<?x?xf32>
    }
    }
  } {foo}
  %r = scf.parallel (%x) = (%c0) to (%n) step (%c1) init(%z) -> (f32) {
    %v = memref.load %m[%x, %x] : memref<?x?xf32>
    scf.reduce(%v : f32) {
    ^bb0(%a: f32, %b: f32):
      %s = arith.addf %a, %b : f32
      scf.reduce.return %s : f32
    }
  }
  return %z : f32
}

func.func @row_sums(%in: memref<4x8xf32>, %out: memref<4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %zero = arith.constant 0.0 : f32
  scf.parallel (%i) = (%c0) to (%c4) step (%c1) {
    %c8 = arith.constant 8 : index
    %sum = scf.parallel (%j) = (%c0) to (%c8) step (%c1) init (%zero) -> f32 {
      %x = memref.load %in[%i, %j] : memref<4x8xf32>
      scf.reduce(%x : f32) {
      ^bb0(%a: f32, %b: f32):
        %s = arith.addf %a, %b : f32
        scf.reduce.return %s : f32
      }
    }
    memref.store %sum, %out[%i] : memref<4xf32>
  }
  return
}

// No constant bounds the inner loop.
func.func @triangle(%n: index, %m: memref<?x?xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    scf.parallel (%j) = (%c0) to (%i) step (%c1) {
      memref.store %i, %m[%i, %j] : memref<?x?xindex>
    }
  }
  return
}
