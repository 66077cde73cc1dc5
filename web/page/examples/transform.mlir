// The script at the end picks its targets: @hot
// is canonicalized, and @cold is left alone.
module attributes {transform.with_named_sequence} {
  func.func @hot(%x: i32) -> i32 attributes {hot} {
    %same = arith.andi %x, %x : i32
    return %same : i32
  }

  func.func @cold(%x: i32) -> i32 {
    %same = arith.andi %x, %x : i32
    return %same : i32
  }

  transform.named_sequence @__transform_main(
      %root: !transform.any_op) {
    %hot = transform.structured.match
        attributes {hot} in %root
        : (!transform.any_op) -> !transform.any_op
    %done = transform.apply_registered_pass
        "canonicalize" to %hot
        : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
