// RUN: --allow-unregistered-dialect --mlir-print-local-scope
// DIFFERS: mlir-opt cannot read the least integer in an affine expression, although it prints it
// The least constant is its own negation, so what prints as a subtraction reads back.
"demo.least"() {
  added = affine_map<(i, j) -> (i + -9223372036854775808, i + j * -9223372036854775808)>,
  negated = affine_map<() -> (--9223372036854775808)>,
  subtracted = affine_map<(i, j) -> (i - -9223372036854775808, i - j * -9223372036854775808)>
} : () -> ()
