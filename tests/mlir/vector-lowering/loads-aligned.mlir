// RUN: --convert-vector-to-llvm='force-32bit-vector-indices=false use-vector-alignment'

func.func @inside(%m: memref<?xf32>, %i: index, %p: f32) -> vector<4xf32> {
  %r = vector.transfer_read %m[%i], %p {in_bounds = [true]} : memref<?xf32>, vector<4xf32>
  return %r : vector<4xf32>
}
