// RUN: --scf-for-loop-range-folding
// DIFFERS: range-folding-factor, range-folding-wraps
func.func @any_factor(%m: memref<index>, %factor: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c12 = arith.constant 12 : index
  scf.for %i = %c0 to %c12 step %c1 {
    %x = arith.muli %i, %factor : index
    memref.store %x, %m[] : memref<index>
  }
  return
}
func.func @wraps(%m: memref<i8>) {
  %one = arith.constant 1 : i8
  %hundred = arith.constant 100 : i8
  scf.for %i = %one to %hundred step %one : i8 {
    %x = arith.addi %i, %hundred : i8
    memref.store %x, %m[] : memref<i8>
  }
  return
}
