// An anchor reaches only the ops directly inside
// its parent, so @inner needs a path of its own.
// The two func.func pipelines run as one: "Timing"
// shows them merged.
func.func @outer(%a: i32) -> i32 {
  %same = arith.andi %a, %a : i32
  return %same : i32
}

module @library {
  func.func @inner(%a: i32) -> i32 {
    %same = arith.ori %a, %a : i32
    return %same : i32
  }
}
