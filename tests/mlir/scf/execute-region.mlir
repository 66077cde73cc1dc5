// RUN: --canonicalize
func.func private @work(i32) -> i32
func.func @inlined_unless_forbidden(%c: i1, %a: i32) -> i32 {
  %0 = scf.execute_region -> i32 {
    cf.cond_br %c, ^busy, ^idle
  ^busy:
    %1 = func.call @work(%a) : (i32) -> i32
    scf.yield %1 : i32
  ^idle:
    scf.yield %a : i32
  }
  %2 = scf.execute_region -> i32 no_inline {
    %1 = func.call @work(%0) : (i32) -> i32
    scf.yield %1 : i32
  }
  return %2 : i32
}
