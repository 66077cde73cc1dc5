// Fusion moves a loop into the one that reads its
// results, and shrinks the buffer between them.
// Scalar replacement then erases that buffer.
// The last loop reads %out backward while writing
// it: click the loop ahead of it to see why it stays.
func.func @scale(%in: memref<64xf32>,
                 %out: memref<64xf32>) {
  %squares = memref.alloc() : memref<64xf32>
  affine.for %i = 0 to 64 {
    %x = affine.load %in[%i] : memref<64xf32>
    %y = arith.mulf %x, %x : f32
    affine.store %y, %squares[%i] : memref<64xf32>
  }
  affine.for %i = 0 to 64 {
    %y = affine.load %squares[%i] : memref<64xf32>
    %z = math.exp %y : f32
    affine.store %z, %out[%i] : memref<64xf32>
  }
  affine.for %i = 0 to 64 {
    %z = affine.load %out[63 - %i] : memref<64xf32>
    affine.store %z, %out[%i] : memref<64xf32>
  }
  return
}
