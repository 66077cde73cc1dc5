// The script defines this dialect. Change "m" to
// "s" for !width, and the first sum is refused.
!length = !units.quantity<"m">
!width = !units.quantity<"m">

func.func @perimeter(%a: !length, %b: !width)
    -> !length {
  %half = "units.add"(%a, %b)
      : (!length, !width) -> !length
  %all = "units.add"(%half, %half)
      : (!length, !length) -> !length
  %unused = arith.constant 1 : i32
  return %all : !length
}
