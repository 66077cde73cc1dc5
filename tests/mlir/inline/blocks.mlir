// RUN: --inline=default-pipeline=
func.func private @pick(%flag: i1, %x: i32, %y: i32) -> i32 {
  cf.cond_br %flag, ^first, ^second
^first:
  return %x : i32
^second:
  return %y : i32
}
func.func @into_function(%flag: i1, %x: i32, %y: i32) -> i32 {
  %picked = call @pick(%flag, %x, %y) : (i1, i32, i32) -> i32
  %sum = arith.addi %picked, %x : i32
  return %sum : i32
}
func.func @not_into_single_block(%flag: i1, %x: i32, %y: i32) -> i32 {
  %result = scf.if %flag -> i32 {
    %picked = func.call @pick(%flag, %x, %y) : (i1, i32, i32) -> i32
    scf.yield %picked : i32
  } else {
    scf.yield %x : i32
  }
  return %result : i32
}
