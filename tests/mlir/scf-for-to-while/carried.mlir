// RUN: --scf-for-to-while
func.func @signed_and_unsigned(%a: i32, %b: i32, %x: i32) -> i32 {
  %0 = scf.for %i = %a to %b step %a iter_args(%product = %x) -> i32 : i32 {
    %1 = scf.for unsigned %j = %i to %b step %a iter_args(%inner = %product) -> i32 : i32 {
      %2 = arith.muli %inner, %j : i32
      scf.yield %2 : i32
    }
    scf.yield %1 : i32
  }
  return %0 : i32
}
