// RUN: --inline=max-iterations=1
// After one round the call through a constant is not yet direct, and nothing has been simplified since.
func.func private @apply(%f: () -> i32) -> i32 {
  %r = call_indirect %f() : () -> i32
  return %r : i32
}
func.func private @nine() -> i32 {
  %nine = arith.constant 9 : i32
  return %nine : i32
}
func.func @main() -> i32 {
  %f = constant @nine : () -> i32
  %r = call @apply(%f) : (() -> i32) -> i32
  return %r : i32
}
