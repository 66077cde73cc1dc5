// Lowering turns regions into blocks and branches.
// Open "Control flow" and walk through the steps.
func.func @collatz(%start: i32) -> i32 {
  %c1 = arith.constant 1 : i32
  %c3 = arith.constant 3 : i32
  %end = scf.while (%n = %start) : (i32) -> i32 {
    %more = arith.cmpi ugt, %n, %c1 : i32
    scf.condition(%more) %n : i32
  } do {
  ^body(%n: i32):
    %odd = arith.trunci %n : i32 to i1
    %next = scf.if %odd -> i32 {
      %triple = arith.muli %n, %c3 : i32
      %up = arith.addi %triple, %c1 : i32
      scf.yield %up : i32
    } else {
      %down = arith.shrui %n, %c1 : i32
      scf.yield %down : i32
    }
    scf.yield %next : i32
  }
  return %end : i32
}
