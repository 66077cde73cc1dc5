// RUN: --scf-for-loop-peeling
// DIFFERS: peel-empty-range, peel-integer-bounds
// mlir-opt makes the empty loop run once, and leaves invalid IR for the narrow one.
func.func private @work(i32)
func.func @empty() {
  %c3 = arith.constant 3 : i32
  %c8 = arith.constant 8 : i32
  scf.for %i = %c8 to %c3 step %c3 : i32 {
    func.call @work(%i) : (i32) -> ()
  }
  return
}

func.func @narrow(%low: i32, %high: i32) {
  %c3 = arith.constant 3 : i32
  scf.for %i = %low to %high step %c3 : i32 {
    func.call @work(%i) : (i32) -> ()
  }
  return
}
