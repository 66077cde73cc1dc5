// RUN: --canonicalize
func.func private @left()
func.func private @right()
func.func @swaps_two_regions(%c: i1) {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  scf.if %not {
    func.call @left() : () -> ()
  } else {
    func.call @right() : () -> ()
  }
  return
}

func.func @not_one(%c: i1) {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  scf.if %not {
    func.call @left() : () -> ()
  }
  return
}
