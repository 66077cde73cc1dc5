// RUN: --canonicalize
func.func private @work(i32) -> i32
func.func @same_condition_but_not_another(%c: i1, %d: i1, %a: i32) {
  %0 = scf.if %c -> i32 {
    %1 = func.call @work(%a) : (i32) -> i32
    scf.yield %1 : i32
  } else {
    scf.yield %a : i32
  }
  scf.if %c {
    %1 = func.call @work(%0) : (i32) -> i32
  }
  scf.if %d {
    %1 = func.call @work(%a) : (i32) -> i32
  }
  return
}
