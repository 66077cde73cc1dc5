// %area leaves both loops and %row leaves one.
// %ratio stays: it might divide by zero, and the
// loops might not run at all.
func.func @fill(%out: memref<?xindex>,
                %w: index, %h: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %y = %c0 to %h step %c1 {
    scf.for %x = %c0 to %w step %c1 {
      %area = arith.muli %w, %h : index
      %row = arith.muli %y, %w : index
      %ratio = arith.divui %area, %w : index
      %at = arith.addi %row, %x : index
      memref.store %ratio, %out[%at] : memref<?xindex>
    }
  }
  return
}
