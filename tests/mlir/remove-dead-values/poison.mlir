// RUN: --remove-dead-values=canonicalize=false
func.func private @log(i32)

// Only the first result is used, so poison is yielded for the second.
func.func @pick(%c: i1, %n: i32) -> i32 {
  %r:2 = scf.if %c -> (i32, i32) {
    %square = arith.muli %n, %n : i32
    scf.yield %n, %square : i32, i32
  } else {
    func.call @log(%n) : (i32) -> ()
    %sum = arith.addi %n, %n : i32
    scf.yield %sum, %sum : i32, i32
  }
  return %r#0 : i32
}

// A branch that never runs, and whose condition is gone, becomes unreachable.
func.func @cut_off(%n: i32) {
  return
^lost(%c: i1):
  cf.cond_br %c, ^lost(%c : i1), ^end
^end:
  return
}
