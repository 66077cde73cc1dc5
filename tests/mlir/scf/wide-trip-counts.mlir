// RUN: --canonicalize
// DIFFERS: long-loop, unsigned-loop
// mlir-opt takes each of these loops to be empty.
func.func private @work(i8)
func.func @span_beyond_the_signed_type() {
  %low = arith.constant -90 : i8
  %high = arith.constant 90 : i8
  %step = arith.constant 30 : i8
  scf.for %i = %low to %high step %step : i8 {
    func.call @work(%i) : (i8) -> ()
  }
  return
}

func.func @unsigned_step_with_the_top_bit() {
  %low = arith.constant 0 : i8
  %high = arith.constant 130 : i8
  scf.for unsigned %i = %low to %high step %high : i8 {
    func.call @work(%i) : (i8) -> ()
  }
  return
}

func.func @unsigned_length_with_the_top_bit(%low: i8) {
  %length = arith.constant 130 : i8
  %step = arith.constant 10 : i8
  %high = arith.addi %low, %length overflow<nuw> : i8
  scf.for unsigned %i = %low to %high step %step : i8 {
    func.call @work(%i) : (i8) -> ()
  }
  return
}
