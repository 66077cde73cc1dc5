// Functions on i32 tensors, each a chain of a few ops. Every op is also computed here, so the result is known.

/** @typedef {import("../programs/random.js").Random} Random */
/** @typedef {{ shape: number[], isDynamic: boolean[] }} Shape */
/** @typedef {Shape & { name: string, data: Int32Array }} Tensor */
/** @typedef {(point: number[]) => number} At */
/** @typedef {{ text: string, at: At }} Subscript */
/**
 * An op that a schedule can pick by its tag. `loops` has a `p` for each parallel loop and an `r` for each reduction.
 * @typedef {{ tag: string, kind: string, loops: string }} Target
 */

/** @param {Shape} tensor */
export const typeOf = ({ shape, isDynamic }) =>
  `tensor<${shape.map((size, at) => `${isDynamic[at] ? "?" : size}x`).join("")}i32>`;

/**
 * Each point of a box, in row-major order.
 * @param {number[]} sizes
 * @returns {number[][]}
 */
function pointsOf(sizes) {
  /** @type {number[][]} */
  const origin = [[]];
  return sizes.reduce((all, size) => all.flatMap((it) => Array.from({ length: size }, (_, at) => [...it, at])), origin);
}

/** @type {(tensor: Shape, point: number[]) => number} */
const offsetOf = ({ shape }, point) => shape.reduce((offset, size, at) => offset * size + (point[at] ?? 0), 0);

/** @type {(tensor: Tensor, point: number[]) => number} */
export const elementOf = (tensor, point) => tensor.data[offsetOf(tensor, point)] ?? 0;

/** @type {(...positions: number[]) => Subscript[]} */
export const loops = (...positions) => positions.map((at) => ({ text: `d${at}`, at: (point) => point[at] ?? 0 }));

export class Kernel {
  /** @type {Tensor[]} */
  arguments = [];
  /** @type {number[]} The values of the index arguments, which follow the tensors. */
  sizes = [];
  /** @type {string[]} */
  lines = [];
  /** @type {Target[]} */
  targets = [];
  #named = 0;

  /** @param {Random} random */
  constructor(random) {
    this.random = random;
    this.isStatic = random.oneIn(3);
  }

  /**
   * @param {number[]} shape
   * @returns {Shape}
   */
  shaped(shape) {
    return { shape, isDynamic: shape.map(() => !this.isStatic && this.random.oneIn(2)) };
  }

  /**
   * @param {Shape} shape
   * @param {At} at
   * @returns {Tensor}
   */
  tensor({ shape, isDynamic }, at) {
    return { shape, isDynamic, name: `%t${this.#named++}`, data: Int32Array.from(pointsOf(shape), at) };
  }

  /** @param {Shape} shape */
  argument(shape) {
    let state = this.random.between(1, 1000);
    const tensor = this.tensor(shape, () => ((state = (state * 75 + 74) % 65537) % 19) - 12);
    this.arguments.push(tensor);
    return tensor;
  }

  /**
   * @param {Shape} shape
   * @param {At} at
   * @param {string} text
   */
  define(shape, at, text) {
    const tensor = this.tensor(shape, at);
    this.lines.push(`${tensor.name} = ${text}`);
    return tensor;
  }

  /**
   * Makes an op a target, and gives the attribute that marks it.
   * @param {string} kind
   * @param {string} loops
   */
  tag(kind, loops) {
    const tag = `op${this.targets.length}`;
    this.targets.push({ tag, kind, loops });
    return tag;
  }

  /** @param {Shape} shape */
  empty(shape) {
    const sizes = shape.shape.filter((_, at) => shape.isDynamic[at]).map((size) => `%n${this.sizes.push(size) - 1}`);
    return this.define(shape, () => 0, `tensor.empty(${sizes.join(", ")}) : ${typeOf(shape)}`);
  }

  /**
   * A tensor with elements, to accumulate into.
   * @param {Shape} shape
   */
  init(shape) {
    if (this.random.oneIn(2)) return this.argument(shape);
    const outs = `outs(${this.empty(shape).name} : ${typeOf(shape)})`;
    const tag = this.tag("fill", "p".repeat(shape.shape.length));
    return this.define(shape, () => -3, `linalg.fill {${tag}} ins(%filler : i32) ${outs} -> ${typeOf(shape)}`);
  }

  /**
   * A structured op, whose last operand is its init. Without a name it is a `linalg.generic` with this body, which
   * has the elements `%e0`, `%e1` and so on, and gives `%r`.
   * @param {{ name?: string, attributes?: string, body?: string[], sizes: number[], kinds: string }} op
   * @param {[Tensor, Subscript[]][]} operands
   * @param {(elements: number[], point: number[]) => number} compute
   */
  structured({ name = "generic", attributes = "", body, sizes, kinds }, operands, compute) {
    const [init, written] = /** @type {[Tensor, Subscript[]]} */ (operands.at(-1));
    const result = this.tensor(init, (point) => elementOf(init, point));
    for (const point of pointsOf(sizes)) {
      const placeOf = (/** @type {Subscript[]} */ subscripts) => subscripts.map(({ at }) => at(point));
      const elements = operands.slice(0, -1).map(([tensor, subscripts]) => elementOf(tensor, placeOf(subscripts)));
      const value = compute([...elements, elementOf(result, placeOf(written))], point);
      result.data[offsetOf(result, placeOf(written))] = value;
    }
    const inputs = operands.slice(0, -1).map(([tensor]) => tensor);
    const ins = `ins(${inputs.map((it) => it.name).join(", ")} : ${inputs.map(typeOf).join(", ")})`;
    const data = `${ins} outs(${init.name} : ${typeOf(init)})`;
    const tag = this.tag(name, kinds);
    if (!body) {
      this.lines.push(`${result.name} = linalg.${name} {${attributes}${tag}} ${data} -> ${typeOf(init)}`);
      return result;
    }
    const dims = sizes.map((_, at) => `d${at}`).join(", ");
    const maps = operands.map(([, it]) => `affine_map<(${dims}) -> (${it.map(({ text }) => text).join(", ")})>`);
    const iterators = [...kinds].map((kind) => (kind === "p" ? '"parallel"' : '"reduction"'));
    const traits = `indexing_maps = [${maps.join(", ")}], iterator_types = [${iterators.join(", ")}]`;
    this.lines.push(
      `${result.name} = linalg.generic {${traits}} ${data} attrs = {${tag}} {`,
      `^bb0(${operands.map((_, at) => `%e${at}: i32`).join(", ")}):`,
      ...[...body, "linalg.yield %r : i32"].map((line) => `  ${line}`),
      `} -> ${typeOf(init)}`,
    );
    return result;
  }
}
