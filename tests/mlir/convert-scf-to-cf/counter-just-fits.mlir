// RUN: --convert-scf-to-cf
func.func private @work(i8)
func.func @f() {
  %low = arith.constant 1 : i8
  %high = arith.constant 127 : i8
  %step = arith.constant 7 : i8
  scf.for %i = %low to %high step %step : i8 {
    func.call @work(%i) : (i8) -> ()
  }
  return
}
