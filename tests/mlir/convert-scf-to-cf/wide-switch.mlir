// RUN: --convert-scf-to-cf
// DIFFERS: wide-switch
// mlir-opt cuts both the index and the cases to 32 bits.
func.func @index_may_be_wide(%n: index) {
  scf.index_switch %n case 6 {
    scf.yield
  } default {
  }
  return
}

func.func @case_is_wide(%small: i32) {
  %n = arith.index_cast %small : i32 to index
  scf.index_switch %n case 8589934592 {
    scf.yield
  } default {
  }
  return
}

func.func @unsigned_needs_one_more_bit(%small: i32) {
  %n = arith.index_castui %small : i32 to index
  scf.index_switch %n case -1 {
    scf.yield
  } default {
  }
  return
}
