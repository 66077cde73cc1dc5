// Four coefficients, lowest first. Higher powers
// are dropped. The script declares the dialect.
!p = !poly.poly<4 of i32>

func.func private @square(%p: !p) -> !p {
  %square = poly.mul %p, %p : !p
  return %square : !p
}

// p * (1 + x)^2 + p * p, at a point. Run it with
// the arguments [2, 3, 0, 0], 10 to get 4896.
func.func @at(%p: !p, %x: i32) -> i32 {
  %line = poly.constant [1, 1, 0, 0] : !p
  %q = call @square(%line) : (!p) -> !p
  %a = poly.mul %p, %q : !p
  %b = call @square(%p) : (!p) -> !p
  %sum = poly.add %a, %b : !p
  %y = poly.eval %sum at %x : !p
  return %y : i32
}
