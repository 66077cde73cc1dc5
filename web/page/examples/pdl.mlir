// Each pattern says what to find, and then what
// to make of it. Step through the rewrites to
// see which one applied where.
func.func @f(%a: f32, %b: f32) -> f32 {
  %minus = arith.negf %b : f32
  %sum = arith.addf %a, %minus : f32
  %square = arith.mulf %sum, %sum : f32
  %size = math.absf %square : f32
  return %size : f32
}

// x + -y is x - y.
pdl.pattern @AddOfNegation : benefit(1) {
  %type = type
  %x = operand
  %y = operand
  %neg = operation "arith.negf"(%y : !pdl.value)
      -> (%type : !pdl.type)
  %minus = result 0 of %neg
  %add = operation "arith.addf"
      (%x, %minus : !pdl.value, !pdl.value)
      -> (%type : !pdl.type)
  rewrite %add {
    %sub = operation "arith.subf"
        (%x, %y : !pdl.value, !pdl.value)
    replace %add with %sub
  }
}

// A square is not negative. %x is named twice,
// so both operands must be the same value.
pdl.pattern @SizeOfSquare : benefit(1) {
  %type = type
  %x = operand
  %mul = operation "arith.mulf"
      (%x, %x : !pdl.value, !pdl.value)
      -> (%type : !pdl.type)
  %square = result 0 of %mul
  %abs = operation "math.absf"(%square : !pdl.value)
      -> (%type : !pdl.type)
  rewrite %abs {
    replace %abs with (%square : !pdl.value)
  }
}
