// RUN: --loop-invariant-code-motion
func.func @only_safe_divisors(%x: i8, %y: i8, %n: index) {
  %three = arith.constant 3 : i8
  %minus_one = arith.constant -1 : i8
  scf.for %i = %n to %n step %n {
    %0 = arith.divsi %x, %three : i8
    %1 = arith.divui %x, %minus_one : i8
    %2 = arith.divsi %x, %minus_one : i8
    %3 = arith.ceildivui %x, %y : i8
  }
  return
}
