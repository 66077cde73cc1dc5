// Click the memref.alloc or the memref.copy in the
// result, to see the three ops that forced it.
// Then make %old read %new: the copy goes.
func.func @swap_in(%t: tensor<8xf32>, %x: f32,
                   %i: index) -> (f32, f32) {
  %full = linalg.fill ins(%x : f32)
      outs(%t : tensor<8xf32>) -> tensor<8xf32>
  %y = arith.addf %x, %x : f32
  %new = tensor.insert %y into %full[%i] : tensor<8xf32>
  %old = tensor.extract %full[%i] : tensor<8xf32>
  %now = tensor.extract %new[%i] : tensor<8xf32>
  return %old, %now : f32, f32
}
