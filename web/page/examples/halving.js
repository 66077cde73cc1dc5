// A wrong rewrite: a shift rounds down, and a
// division rounds towards zero.
const { Attribute, Operation } = passlab;

const shiftForDivide = {
  name: "ShiftForDivide",
  opName: "arith.divsi",
  rewrite(divide) {
    const [x, divisor] = divide.operands;
    if (Number(divisor.constant?.value) !== 2)
      return "the divisor is not 2";

    const place = {
      results: [x.type],
      before: divide,
    };
    const value = Attribute.integer(1, x.type);
    const one = Operation.create("arith.constant", {
      ...place,
      attributes: { value },
    });
    const shift = Operation.create("arith.shrsi", {
      ...place,
      operands: [x, one.results[0]],
    });
    divide.replaceWith(shift);
  },
};

passlab.registerPass(
  {
    argument: "my-pass",
    description: "Halve by shifting",
  },
  (op, pass) => pass.applyPatterns([shiftForDivide]),
);
