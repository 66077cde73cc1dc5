// RUN: --canonicalize
// DIFFERS: strided-copy
!any = memref<4xf32, strided<[?], offset: ?>>
!spaced = memref<4xf32, strided<[?], offset: 3>>
func.func @f(%m: !any) -> !spaced {
  %t = bufferization.to_tensor %m : !any to tensor<4xf32>
  %0 = bufferization.to_buffer %t : tensor<4xf32> to !spaced
  return %0 : !spaced
}
