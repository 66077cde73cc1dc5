// RUN: --canonicalize
func.func private @target(i32) -> i32
func.func @f(%x: i32, %unknown: (i32) -> i32) -> i32 {
  %known = constant @target : (i32) -> i32
  %first = call_indirect %known(%x) : (i32) -> i32
  %second = call_indirect %unknown(%first) : (i32) -> i32
  return %second : i32
}
