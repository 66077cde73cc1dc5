// RUN: --split-input-file
func.func @yields_another_type(%c: i1, %x: i8) {
  %0 = scf.if %c -> i16 {
    scf.yield %x : i8
  } else {
    scf.yield %x : i8
  }
  return
}
// -----
func.func @passes_too_much(%c: i1) {
  scf.while : () -> () {
    scf.condition(%c) %c : i1
  } do {
    scf.yield
  }
  return
}
// -----
func.func @carries_another_type(%n: index, %x: i8) {
  %0 = scf.for %i = %n to %n step %n iter_args(%y = %x) -> i8 {
    scf.yield %i : index
  }
  return
}
// -----
func.func @has_no_else(%c: i1) {
  %0 = scf.if %c -> i1 {
    scf.yield %c : i1
  }
  return
}
// -----
func.func @repeats_a_case(%n: index) {
  scf.index_switch %n case 4 {
    scf.yield
  } case 4 {
    scf.yield
  } default {
  }
  return
}
// -----
func.func @writes_outside(%t: tensor<1xf32>) {
  scf.forall (%i) in (2) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %t into %t[0] [1] [1] : tensor<1xf32> into tensor<1xf32>
    }
  }
  return
}
