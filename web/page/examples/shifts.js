// A pass is a name and a function. This one turns
// a multiplication by a power of two into a shift.
const { Attribute, Operation } = passlab;

function toShift(mul) {
  const [x, factor] = mul.operands;
  const bits = factor.constant?.value.toString(2);
  if (!/^10+$/.test(bits)) return false;

  const place = { results: [x.type], before: mul };
  const value = Attribute.integer(
    bits.length - 1,
    x.type,
  );
  const amount = Operation.create("arith.constant", {
    ...place,
    attributes: { value },
  });
  const shift = Operation.create("arith.shli", {
    ...place,
    operands: [x, amount.results[0]],
  });
  mul.replaceWith(shift);
  return true;
}

passlab.registerPass(
  {
    argument: "mul-to-shift",
    description: "Multiply by shifting",
    statistics: { shifts: "Products replaced" },
  },
  (op, pass) =>
    op.walk("arith.muli", (mul) => {
      if (toShift(mul)) pass.count("shifts", 1);
    }),
);
