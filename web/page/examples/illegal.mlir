// The pass declares every truncation to bf16
// illegal, but its pattern can only round to
// nearest. Delete "toward_zero" and it succeeds.
func.func @narrow(%x: f32) -> bf16 {
  %y = arith.truncf %x toward_zero : f32 to bf16
  return %y : bf16
}
