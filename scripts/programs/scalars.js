// Statements of integer and float arithmetic. None gives poison, and no result depends on the bits of a NaN.

import { FLOATS, INTEGERS, TYPES, WIDTHS } from "./scope.js";

/** @import { Scope, Statement, Value } from "./scope.js" */

const TOTAL = ["addi", "addi", "subi", "subi", "muli", "andi", "ori", "xori", "maxsi", "minsi", "maxui", "minui"];
const UNSIGNED_DIVISIONS = ["divui", "remui", "ceildivui"];
const DIVISIONS = [...UNSIGNED_DIVISIONS, "divsi", "remsi", "ceildivsi", "floordivsi"];
const INTEGER_PREDICATES = ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"];
const FLOAT_PREDICATES = ["oeq", "one", "olt", "ole", "ogt", "oge", "ord", "ueq", "une", "ult", "uge", "uno"];
const WIDE = ["i8", "i32", "i64", "index"];

/**
 * Converts between two integer types.
 * @param {Scope} scope
 * @param {Value} value
 * @param {string} to
 */
function resize(scope, { name, type }, to) {
  if (type === to) return name;
  const growing = (WIDTHS[to] ?? 0) > (WIDTHS[type] ?? 0) ? ["extsi", "extui"] : ["trunci"];
  const op = scope.random.pick([type, to].includes("index") ? ["index_cast", "index_castui"] : growing);
  return scope.define(to, `arith.${op} ${name} : ${type} to ${to}`);
}

/**
 * An i64 that tells the value from any other of its type, but for NaNs.
 * @param {Scope} scope
 * @param {Value} value
 */
export function bitsOf(scope, { name, type }) {
  if (!FLOATS.includes(type)) return resize(scope, { name, type }, "i64");
  const isNaN = scope.define("i1", `arith.cmpf uno, ${name}, ${name} : ${type}`);
  const number = scope.apply("arith.select", type, isNaN, scope.constant(type, "12345.0"), name);
  const integer = type.replace("f", "i");
  return resize(
    scope,
    { name: scope.define(integer, `arith.bitcast ${number} : ${type} to ${integer}`), type: integer },
    "i64",
  );
}

/** @param {Scope} scope */
export function condition(scope) {
  const type = scope.random.pick(TYPES);
  if (type === "i1" && scope.random.oneIn(2)) return scope.operand(type);
  const [op, predicates] = FLOATS.includes(type) ? ["cmpf", FLOAT_PREDICATES] : ["cmpi", INTEGER_PREDICATES];
  const operands = `${scope.operand(type)}, ${scope.operand(type)}`;
  return scope.define("i1", `arith.${op} ${scope.random.pick(predicates)}, ${operands} : ${type}`);
}

/** A chain, so that rules about an op of an op apply. @type {Statement} */
function integers(scope) {
  const type = scope.random.pick(["i1", ...WIDE]);
  scope.random.several(1, 3, () =>
    scope.apply(`arith.${scope.random.pick(TOTAL)}`, type, scope.operand(type), scope.operand(type)),
  );
}

/** @type {Statement} */
function division(scope) {
  const [type, op] = [scope.random.pick(WIDE), scope.random.pick(DIVISIONS)];
  const odd = () => scope.apply("arith.ori", type, scope.apply("arith.andi", type, scope.operand(type), 63), 1);
  const divisor = scope.random.oneIn(3) ? odd() : scope.random.pick([1, 2, 3, 8, -2, -5, 127]);
  scope.apply(`arith.${op}`, type, scope.operand(type), divisor);
}

/** It traps if a pass moves it past its guard. @type {Statement} */
function guardedDivision(scope) {
  const type = scope.random.pick(WIDE);
  const [dividend, divisor, zero] = [scope.operand(type), scope.operand(type), scope.constant(type, 0)];
  const isSafe = scope.define("i1", `arith.cmpi ne, ${divisor}, ${zero} : ${type}`);
  const results = scope.open([type], `scf.if ${isSafe} -> ${type} {`);
  const inner = scope.inner();
  const quotient = inner.apply(`arith.${scope.random.pick(UNSIGNED_DIVISIONS)}`, type, dividend, divisor);
  inner.emit(`scf.yield ${quotient} : ${type}`);
  scope.emit("} else {");
  inner.emit(`scf.yield ${dividend} : ${type}`);
  scope.close(results);
}

/** @type {Statement} */
function shift(scope) {
  const [type, op] = [scope.random.pick(WIDE), scope.random.pick(["shli", "shrsi", "shrui"])];
  const most = (WIDTHS[type] ?? 0) - 1;
  const varying = () => scope.apply("arith.andi", type, scope.operand(type), most);
  scope.apply(
    `arith.${op}`,
    type,
    scope.operand(type),
    scope.random.oneIn(3) ? varying() : scope.random.pick([0, 1, most]),
  );
}

/** Sums and products that keep what their flags promise. @type {Statement} */
function withoutOverflow(scope) {
  const [cast, flag] = scope.random.pick([
    ["extsi", "nsw"],
    ["extui", "nuw"],
  ]);
  const small = () => scope.define("i32", `arith.${cast} ${scope.operand("i8")} : i8 to i32`);
  let total = small();
  scope.random.several(1, 2, () => {
    total = scope.define(
      "i32",
      `arith.${scope.random.pick(["addi", "muli"])} ${total}, ${small()} overflow<${flag}> : i32`,
    );
  });
}

/** @type {Statement} */
function extended(scope) {
  const [type, op] = [scope.random.pick(INTEGERS), scope.random.pick(["addui", "mulsi", "mului"])];
  const [high, shown] = op === "addui" ? ["i1", `${type}, i1`] : [type, type];
  const operands = `${scope.operand(type)}, ${scope.operand(type)}`;
  scope.values.push(...scope.open([type, high], `arith.${op}_extended ${operands} : ${shown}`));
}

/** @type {Statement} */
function bitCount(scope) {
  const type = scope.random.pick(INTEGERS);
  scope.apply(`math.${scope.random.pick(["ctlz", "cttz", "ctpop", "absi"])}`, type, scope.operand(type));
}

/** @type {Statement} */
function indices(scope) {
  const op = scope.random.pick(["add", "sub", "mul", "and", "or", "xor", "maxs", "minu"]);
  scope.define("index", `index.${op} ${scope.operand("index")}, ${scope.operand("index")}`);
}

/** @type {Statement} */
function floats(scope) {
  const type = scope.random.pick(FLOATS);
  const binary = ["addf", "subf", "mulf", "divf", "maximumf", "minimumf"].map((op) => `arith.${op}`);
  const unary = ["arith.negf", "math.absf", "math.floor", "math.ceil", "math.sqrt", "math.roundeven"];
  scope.random.several(1, 3, () => {
    if (scope.random.oneIn(3)) scope.apply(scope.random.pick(unary), type, scope.operand(type));
    else scope.apply(scope.random.pick(binary), type, scope.operand(type), scope.operand(type));
  });
}

/** @type {Statement} */
function choice(scope) {
  const type = scope.random.pick(TYPES);
  scope.apply("arith.select", type, condition(scope), scope.operand(type), scope.operand(type));
}

/** @type {Statement} */
function integerCasts(scope) {
  const type = scope.random.pick(["i1", ...WIDE]);
  let value = { name: scope.operand(type), type };
  for (const to of scope.random.several(1, 3, () => scope.random.pick(["i1", ...WIDE]))) {
    value = { name: resize(scope, value, to), type: to };
  }
}

/** @type {Statement} */
function floatCasts(scope) {
  const [integer, float] = [scope.random.pick(INTEGERS), scope.random.pick(FLOATS)];
  const toFloat = scope.random.pick(["sitofp", "uitofp"]);
  scope.define(float, `arith.${toFloat} ${scope.operand(integer)} : ${integer} to ${float}`);
  if (scope.random.oneIn(2)) scope.define("f64", `arith.extf ${scope.operand("f32")} : f32 to f64`);
  if (scope.random.oneIn(2)) scope.define("f32", `arith.truncf ${scope.operand("f64")} : f64 to f32`);
}

/** @type {Statement} */
function rounding(scope) {
  const float = scope.random.pick(FLOATS);
  const [value, limit] = [scope.operand(float), scope.constant(float, "1.0e9")];
  const fits = scope.define("i1", `arith.cmpf olt, ${scope.apply("math.absf", float, value)}, ${limit} : ${float}`);
  scope.define("i32", `arith.fptosi ${scope.apply("arith.select", float, fits, value, limit)} : ${float} to i32`);
}

export const SCALARS = [
  ...[integers, integers, integers, division, guardedDivision, shift, withoutOverflow, extended, bitCount, indices],
  ...[floats, floats, choice, integerCasts, integerCasts, floatCasts, rounding],
];
