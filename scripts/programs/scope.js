// A place in a function that is being written, with the values that can be used there.

/** @import { Random } from "./random.js" */

/** @typedef {{ name: string, type: string }} Value */
/** @typedef {(scope: Scope) => void} Statement */
/** @typedef {{ name: string, parameters: string[], results: string[], isRecursive: boolean }} Callee */
/**
 * @typedef {object} Writer What the scopes of one function share.
 * @property {Random} random
 * @property {Statement[]} statements
 * @property {Callee[]} callees
 * @property {string[]} lines
 * @property {Value[]} cells Buffers on the stack.
 * @property {number} names How many names have been given out.
 */

export const SIDE = 96;
export const GRID = `memref<${SIDE}x${SIDE}xi64>`;

/** @type {Record<string, number>} */
export const WIDTHS = { i1: 1, i8: 8, i32: 32, i64: 64, index: 64, f32: 32, f64: 64 };
export const INTEGERS = ["i1", "i8", "i32", "i32", "i64", "i64"];
export const FLOATS = ["f32", "f64"];
export const TYPES = [...INTEGERS, "index", ...FLOATS];

const FLOAT_LITERALS = ["0.0", "-0.0", "1.0", "-1.0", "0.5", "2.0", "0.1", "-3.75", "16777217.0", "1.0e-40", "1.0e38"];
/** @type {Record<string, string[]>} */
const INFINITIES_AND_NAN = {
  f32: ["0x7F800000", "0xFF800000", "0x7FC00000"],
  f64: ["0x7FF0000000000000", "0xFFF0000000000000", "0x7FF8000000000000"],
};

/** @param {Value[]} values */
export const namesOf = (values) => values.map((value) => value.name).join(", ");
/** @param {Value[]} values */
export const typesOf = (values) => values.map((value) => value.type).join(", ");
/** `%a, %b : i32, f32`, or nothing. @param {Value[]} values */
export const typed = (values) => (values.length > 0 ? `${namesOf(values)} : ${typesOf(values)}` : "");
/** `%a: i32, %b: f32`. @param {Value[]} values */
export const declared = (values) => values.map(({ name, type }) => `${name}: ${type}`).join(", ");

export class Scope {
  /** @type {Value[]} */
  values = [];
  /** The induction variables of the affine loops around. @type {string[]} */
  dims = [];
  depth = 0;

  /** @param {Writer} writer */
  constructor(writer) {
    this.writer = writer;
    this.random = writer.random;
  }

  /**
   * The scope of a block that this one dominates.
   * @param {Value[]} [values] Its arguments.
   */
  inner(values = []) {
    const own = { values: [...this.values, ...values], dims: [...this.dims], depth: this.depth + 1 };
    return Object.assign(new Scope(this.writer), own);
  }

  /** @param {string} line */
  emit(line) {
    this.writer.lines.push("  ".repeat(this.depth + 1) + line);
  }

  /** @param {string} type */
  fresh(type) {
    return { name: `%v${this.writer.names++}`, type };
  }

  label() {
    return `^b${this.writer.names++}`;
  }

  /**
   * Writes an op, or the line that opens its first region. Its results are not yet on offer.
   * @param {string[]} types
   * @param {string} op
   */
  open(types, op) {
    const results = types.map((type) => this.fresh(type));
    this.emit(results.length > 0 ? `${namesOf(results)} = ${op}` : op);
    return results;
  }

  /**
   * Writes an op with one result, which later statements may use, and gives its name.
   * @param {string} type
   * @param {string} op
   */
  define(type, op) {
    const results = this.open([type], op);
    this.values.push(...results);
    return namesOf(results);
  }

  /**
   * Writes an op with one result, which is not on offer, and gives its name.
   * @param {string} op
   */
  name(op) {
    return namesOf(this.open([""], op));
  }

  /**
   * Puts an i64 on offer, and makes the program's result depend on it.
   * @param {string} name
   */
  observe(name) {
    this.values.push({ name, type: "i64" });
    this.emit(`func.call @note(%grid, ${name}) : (${GRID}, i64) -> ()`);
  }

  /**
   * Like `define`, for an op whose operands and result have one type.
   * @param {string} op
   * @param {string} type
   * @param {(string | number)[]} operands Names, or constants.
   */
  apply(op, type, ...operands) {
    const names = operands.map((operand) => (typeof operand === "string" ? operand : this.constant(type, operand)));
    return this.define(type, `${op} ${names.join(", ")} : ${type}`);
  }

  /**
   * @param {string} type
   * @param {string | number | bigint} [literal] Without one, a value at which folds tend to go wrong.
   * @returns {string}
   */
  constant(type, literal = this.#boundary(type)) {
    return this.define(type, `arith.constant ${literal} : ${type}`);
  }

  /** @param {string} type */
  #boundary(type) {
    const special = INFINITIES_AND_NAN[type];
    if (special) return this.random.pick(this.random.oneIn(8) ? special : FLOAT_LITERALS);
    const width = WIDTHS[type] ?? 0;
    const sign = 1n << BigInt(width - 1);
    const choices = [0n, 0n, 1n, 1n, -1n, 2n, 3n, -7n, 128n, 255n, 1n << 31n, 1n << 32n, sign, sign - 1n];
    return BigInt.asIntN(width, this.random.pick(choices));
  }

  /**
   * The name of a recent value, or of a new constant.
   * @param {string} type
   */
  operand(type) {
    const recent = this.values.filter((value) => value.type === type).slice(-this.random.pick([1, 3, 6, 100]));
    return recent.length === 0 || this.random.oneIn(6) ? this.constant(type) : this.random.pick(recent).name;
  }

  /** @param {string[]} types */
  operands(types) {
    return types.map((type) => ({ name: this.operand(type), type }));
  }

  /**
   * An index from 0 to `mask`, which is one less than a power of two.
   * @param {number} mask
   */
  smallIndex(mask) {
    if (this.random.oneIn(2)) return this.constant("index", this.random.between(0, mask));
    return this.apply("arith.andi", "index", this.operand("index"), mask);
  }

  /** @param {number} most */
  someTypes(most) {
    return this.random.several(0, most, () => this.random.pick(TYPES));
  }

  /** Writes some statements, fewer in a deeper scope. */
  fill() {
    const most = [12, 5, 3][this.depth] ?? 1;
    this.random.several(this.depth === 0 ? 8 : 0, most, () => this.random.pick(this.writer.statements)(this));
    return this;
  }

  /**
   * Fills the block, and ends it.
   * @param {string} terminator
   * @param {string[]} types Those of its operands.
   */
  finish(terminator, types) {
    this.emit(`${terminator} ${typed(this.fill().operands(types))}`);
  }

  /**
   * Ends an op that `open` began.
   * @param {Value[]} results
   */
  close(results) {
    this.emit("}");
    this.values.push(...results);
  }
}
