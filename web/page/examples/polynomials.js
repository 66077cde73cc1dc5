// Polynomials with a fixed number of integer coefficients, which wrap around.
const { Attribute, Type, registerDialect, registerPass } = passlab;

const ring = (value) => Type.from(value.type).parameters;
const asTensor = ({ size, element }) => Type.tensor([size], element);
const wrap = (op, n) => BigInt.asIntN(ring(op.results[0]).element.width, n);
const sum = (op, p, q) => p.map((c, i) => wrap(op, c + q[i]));
const product = (op, p, q) =>
  p.map((_, k) => p.reduce((s, c, i) => (i > k ? s : wrap(op, s + c * q[k - i])), 0n));
const big = ({ elements }) => Array.from(elements, BigInt);

const binary = (compute) => ({
  operands: { lhs: "!poly.poly", rhs: "!poly.poly" },
  results: { result: "!poly.poly" },
  traits: ["pure", "commutative", "sameOperandsAndResultType"],
  format: "$lhs `,` $rhs attr-dict `:` type($result)",
  evaluate: (op, p, q) => compute(op, big(p), big(q)),
  folds: {
    constants(op) {
      const [p, q] = op.operands.map((value) => value.constant);
      return p && q ? Attribute.denseArray(compute(op, big(p), big(q))) : "an operand is not constant";
    },
  },
});

// p * q + p * r is p * (q + r).
function FactorOut(add, b) {
  const [left, right] = add.operands.map((value) => value.definingOp);
  if (left?.name !== "poly.mul" || right?.name !== "poly.mul") return "it does not add two products";
  const p = left.operands.find((value) => right.operands.includes(value));
  if (!p) return "the products share no factor";
  const [q, r] = [left, right].map(({ operands }) => operands[1 - operands.indexOf(p)]);
  add.replaceWith(b.op`
    %sum = poly.add ${q}, ${r} : ${p.type}
    poly.mul ${p}, %sum : ${p.type}`);
}

registerDialect({
  name: "poly",
  types: {
    poly: {
      parameters: { size: { is: "i64", min: 1 }, element: { is: "type", of: ["i8", "i16", "i32", "i64"] } },
      format: "`<` $size `of` $element `>`",
      runsAs: (type) => asTensor(type.parameters),
    },
  },
  ops: {
    constant: {
      description: "A polynomial with known coefficients, lowest first.",
      properties: { value: "integers" },
      results: { result: "!poly.poly" },
      traits: ["constantLike"],
      format: "$value attr-dict `:` type($result)",
      verify: (op) =>
        big(op.attributes.value).length === ring(op.result).size || "has a wrong number of terms",
      evaluate: (op) => big(op.attributes.value).map((c) => wrap(op, c)),
    },
    add: { description: "Adds two polynomials.", ...binary(sum), patterns: { FactorOut } },
    mul: { description: "Multiplies two polynomials.", ...binary(product) },
    eval: {
      description: "The value of a polynomial at a point.",
      operands: { poly: "!poly.poly", point: { elementOf: "poly" } },
      results: { result: { elementOf: "poly" } },
      traits: ["pure"],
      format: "$poly `at` $point attr-dict `:` type($poly)",
      evaluate: (op, p, x) =>
        BigInt.asIntN(
          Type.from(op.result.type).width,
          big(p).reduceRight((y, c) => y * BigInt(x) + c),
        ),
    },
  },
});

function lowerConstant(op, b) {
  const terms = big(op.attributes.value).map((c) => wrap(op, c));
  op.replaceWith(b.op`arith.constant ${Attribute.dense(terms, asTensor(ring(op.result)))}`);
}

const lowerAdd = (op, b, [p, q]) => op.replaceWith(b.op`arith.addi ${p}, ${q} : ${p.type}`);
const bounds = (b, size) => [0, 1, size].map((n) => b.value`arith.constant ${n} : index`);

function lowerMul(op, b, [p, q]) {
  const { size, element } = ring(op.result);
  const [zero, one, end] = bounds(b, size);
  op.replaceWith(b.op`
    %none = arith.constant dense<0> : ${p.type}
    scf.for %i = ${zero} to ${end} step ${one} iter_args(%outer = %none) -> ${p.type} {
      %a = tensor.extract ${p}[%i] : ${p.type}
      %row = scf.for %k = %i to ${end} step ${one} iter_args(%inner = %outer) -> ${p.type} {
        %j = arith.subi %k, %i : index
        %b = tensor.extract ${q}[%j] : ${p.type}
        %old = tensor.extract %inner[%k] : ${p.type}
        %term = arith.muli %a, %b : ${element}
        %new = arith.addi %old, %term : ${element}
        %next = tensor.insert %new into %inner[%k] : ${p.type}
        scf.yield %next : ${p.type}
      }
      scf.yield %row : ${p.type}
    }`);
}

// Horner's rule, from the highest coefficient down.
function lowerEval(op, b, [p, x]) {
  const [zero, one, end] = bounds(b, ring(op.operands[0]).size);
  op.replaceWith(b.op`
    %last = arith.subi ${end}, ${one} : index
    %start = arith.constant 0 : ${x.type}
    scf.for %i = ${zero} to ${end} step ${one} iter_args(%y = %start) -> ${x.type} {
      %k = arith.subi %last, %i : index
      %c = tensor.extract ${p}[%k] : ${p.type}
      %scaled = arith.muli %y, ${x} : ${x.type}
      %next = arith.addi %scaled, %c : ${x.type}
      scf.yield %next : ${x.type}
    }`);
}

registerPass({ argument: "lower-poly", description: "Lower polynomials to loops on tensors" }, (_, pass) =>
  pass.applyConversion({
    illegal: ["poly"],
    convertType: (type) => type.name === "poly.poly" && asTensor(type.parameters),
    patterns: [
      { name: "LowerConstant", opName: "poly.constant", rewrite: lowerConstant },
      { name: "LowerAdd", opName: "poly.add", rewrite: lowerAdd },
      { name: "LowerMul", opName: "poly.mul", rewrite: lowerMul },
      { name: "LowerEval", opName: "poly.eval", rewrite: lowerEval },
    ],
  }),
);
