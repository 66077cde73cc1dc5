// RUN:
func.func nested @declared(i32 {demo.a}, f32) -> (i1 {demo.b = 2})
func.func private @higher_order(() -> ()) -> (() -> ()) attributes {no_inline}
func.func @"two words"(%x: i32) -> (i32, i32) {
  func.return %x, %x : i32, i32
}
