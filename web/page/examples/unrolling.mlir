// Ten trips unrolled by four leave two over.
// Try other factors under "Edit as list".
func.func @double(%data: memref<10xf32>) {
  affine.for %i = 0 to 10 {
    %x = affine.load %data[%i] : memref<10xf32>
    %y = arith.addf %x, %x : f32
    affine.store %y, %data[%i] : memref<10xf32>
  }
  return
}
