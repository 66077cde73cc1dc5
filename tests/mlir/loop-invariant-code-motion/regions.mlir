// RUN: --loop-invariant-code-motion
func.func private @log(i32)

// Both regions of a while loop give up their invariant ops. A pure conditional leaves whole; one that calls stays.
func.func @repeat(%c: i1, %n: i32) -> i32 {
  %r = scf.while (%at = %n) : (i32) -> i32 {
    %limit = arith.muli %n, %n : i32
    %more = arith.cmpi slt, %at, %limit : i32
    scf.condition(%more) %at : i32
  } do {
  ^bb0(%at: i32):
    %step = scf.if %c -> i32 {
      %sum = arith.addi %n, %n : i32
      scf.yield %sum : i32
    } else {
      scf.yield %n : i32
    }
    scf.if %c {
      func.call @log(%n) : (i32) -> ()
    }
    %next = arith.addi %at, %step : i32
    scf.yield %next : i32
  }
  return %r : i32
}
