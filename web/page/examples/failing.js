// A pass fails by saying so. The error that it
// emits is shown at the op, in the input.
passlab.registerPass(
  {
    argument: "reject-zero-divisors",
    description: "Fail on a division by zero",
  },
  (op, pass) =>
    op.walk("arith.divsi", (division) => {
      const divisor = division.operands[1];
      if (divisor.constant?.value !== 0n) return;
      pass.emitError(division, "divides by zero");
      pass.signalPassFailure();
    }),
);
