// RUN: --convert-scf-to-cf
func.func @index_is_known_to_fit(%small: i32, %any: index) {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %n = arith.index_cast %small : i32 to index
  scf.index_switch %n case 6 {
    scf.yield
  } default {
  }
  %rest = arith.remui %any, %c3 : index
  scf.for %i = %c0 to %rest step %c3 {
    %sum = arith.addi %i, %rest : index
    scf.index_switch %sum case 1 {
      scf.yield
    } default {
    }
  }
  return
}
