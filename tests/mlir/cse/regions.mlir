// RUN: --cse
func.func @choices(%flag: i1, %x: i32, %y: i32) -> (i32, i32, i32) {
  %a = scf.if %flag -> i32 {
    %square = arith.muli %x, %x : i32
    scf.yield %square : i32
  } else {
    scf.yield %y : i32
  }
  %same = scf.if %flag -> i32 {
    %square = arith.muli %x, %x : i32
    scf.yield %square : i32
  } else {
    scf.yield %y : i32
  }
  %other = scf.if %flag -> i32 {
    %square = arith.muli %y, %y : i32
    scf.yield %square : i32
  } else {
    scf.yield %y : i32
  }
  return %a, %same, %other : i32, i32, i32
}
