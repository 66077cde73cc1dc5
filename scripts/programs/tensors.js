// A chain of tensor and linalg ops on small tensors of i64, whose last result is digested into one value.

/** @import { Scope, Statement } from "./scope.js" */

/** @typedef {{ name: string, shape: number[] }} Shaped */
/** @typedef {(scope: Scope, input: Shaped) => Shaped} Step */

const MOST_ELEMENTS = 64;

/** @param {(number | string)[]} shape */
const tensorOf = (shape) => `tensor<${[...shape, "i64"].join("x")}>`;
/** @param {number[]} shape */
export const countOf = (shape) => shape.reduce((product, size) => product * size, 1);
/** @param {unknown[]} list */
export const positions = (list) => list.map((_, index) => index);
/** @param {Shaped[]} list */
const typed = (list) => `${list.map(({ name }) => name)} : ${list.map(({ shape }) => tensorOf(shape))}`;

/**
 * The items at some positions.
 * @param {number[]} items
 * @param {number[]} order
 */
export const picked = (items, order) => order.map((index) => items[index] ?? 0);

/**
 * @param {Scope} scope
 * @param {number[]} shape
 * @param {string} op
 * @returns {Shaped}
 */
const make = (scope, shape, op) => ({ name: scope.name(op), shape });

/** @type {(scope: Scope, shape: number[]) => Shaped} */
const empty = (scope, shape) => make(scope, shape, `tensor.empty() : ${tensorOf(shape)}`);

/** @type {(scope: Scope, op: string, inputs: Shaped[], init: Shaped) => Shaped} */
const named = (scope, op, inputs, init) =>
  make(scope, init.shape, `linalg.${op} ins(${typed(inputs)}) outs(${typed([init])}) -> ${tensorOf(init.shape)}`);

/**
 * A literal of small numbers.
 * @param {Scope} scope
 * @param {number[]} shape
 * @returns {string}
 */
export function literal(scope, [size, ...rest]) {
  if (size === undefined) return `${scope.random.between(-9, 9)}`;
  return `[${scope.random.several(size, size, () => literal(scope, rest))}]`;
}

/**
 * A tensor of this shape, all of whose elements are defined.
 * @param {Scope} scope
 * @param {number[]} shape
 */
function source(scope, shape) {
  const type = tensorOf(shape);
  const scalar = () => scope.operand("i64");
  const op = scope.random.pick([
    () => `arith.constant dense<${literal(scope, shape)}> : ${type}`,
    () => `arith.constant dense<${literal(scope, [])}> : ${type}`,
    () => `tensor.from_elements ${scope.random.several(countOf(shape), countOf(shape), scalar)} : ${type}`,
    () => `linalg.fill ins(${scalar()} : i64) outs(${typed([empty(scope, shape)])}) -> ${type}`,
  ]);
  return make(scope, shape, op());
}

/**
 * A `linalg.generic` that adds up weighted elements, and perhaps a counter. Its loops that index no init reduce.
 * @param {Scope} scope
 * @param {{ name: string, type: string, loops: number[] }[]} operands The inputs, and then the init.
 * @param {boolean} readsInit
 */
export function generic(scope, operands, readsInit) {
  const { random } = scope;
  const init = /** @type {(typeof operands)[0]} */ (operands.at(-1));
  const all = [...new Set(operands.flatMap(({ loops }) => loops))].sort();
  const dims = (/** @type {number[]} */ loops) => loops.map((loop) => `d${loop}`);
  const maps = operands.map(({ loops }) => `affine_map<(${dims(all)}) -> (${dims(loops)})>`);
  const kinds = all.map((loop) => (init.loops.includes(loop) ? '"parallel"' : '"reduction"'));
  const list = (/** @type {typeof operands} */ part) => `${part.map((it) => it.name)} : ${part.map((it) => it.type)}`;
  const head = `linalg.generic {indexing_maps = [${maps}], iterator_types = [${kinds}]}`;
  const isTensor = init.type.startsWith("tensor");
  const [result] = scope.open(
    isTensor ? [init.type] : [],
    `${head} ins(${list(operands.slice(0, -1))}) outs(${list([init])}) {`,
  );
  const elements = operands.map(() => scope.fresh("i64").name);
  scope.emit(`${scope.label()}(${elements.map((name) => `${name}: i64`)}):`);
  const body = scope.inner();
  let sum = /** @type {string} */ (elements[0]);
  for (const element of elements.slice(1, -1)) {
    sum = body.apply(random.pick(["arith.addi", "arith.subi", "arith.muli"]), "i64", sum, element);
  }
  const isReduction = init.loops.length < all.length;
  for (const loop of all.filter(() => isReduction || random.oneIn(3))) {
    const counter = body.define("i64", `arith.index_cast ${body.name(`linalg.index ${loop} : index`)} : index to i64`);
    sum = body.apply("arith.muli", "i64", sum, body.apply("arith.addi", "i64", counter, 2 * loop + 1));
  }
  if (readsInit) sum = body.apply("arith.addi", "i64", sum, /** @type {string} */ (elements.at(-1)));
  body.emit(`linalg.yield ${sum} : i64`);
  scope.emit(isTensor ? `} -> ${init.type}` : "}");
  return result?.name ?? "";
}

/** @type {(tensor: Shaped, loops: number[]) => { name: string, type: string, loops: number[] }} */
const indexed = ({ name, shape }, loops) => ({ name, type: tensorOf(shape), loops });

/** Reads the input in any order, and a second one along some of the loops. @type {Step} */
function mapped(scope, input) {
  const { random } = scope;
  const loops = random.shuffled(positions(input.shape));
  const sizes = picked(
    input.shape,
    positions(loops).map((loop) => loops.indexOf(loop)),
  );
  const some = random.shuffled(loops).filter(() => !random.oneIn(3));
  const others = random.several(0, 1, () => indexed(source(scope, picked(sizes, some)), some));
  const readsInit = random.oneIn(4);
  const init = readsInit || random.oneIn(3) ? source(scope, sizes) : empty(scope, sizes);
  return {
    name: generic(scope, [indexed(input, loops), ...others, indexed(init, positions(sizes))], readsInit),
    shape: sizes,
  };
}

/** Sums along the loops that are not kept. @type {(scope: Scope, input: Shaped, kept: number[]) => Shaped} */
function reduced(scope, input, kept) {
  const init = source(scope, picked(input.shape, kept));
  return {
    name: generic(scope, [indexed(input, positions(input.shape)), indexed(init, kept)], true),
    shape: init.shape,
  };
}

/** A pointwise op on tensors whose sizes are not known. @type {Step} */
function dynamic(scope, { name, shape }) {
  const vague = tensorOf(shape.map(() => "?"));
  const cast = scope.name(`tensor.cast ${name} : ${tensorOf(shape)} to ${vague}`);
  const sizes = shape.map((_, at) => scope.name(`tensor.dim ${cast}, ${scope.constant("index", at)} : ${vague}`));
  const operands = [cast, scope.name(`tensor.empty(${sizes}) : ${vague}`)];
  const result = generic(
    scope,
    operands.map((it) => ({ name: it, type: vague, loops: positions(shape) })),
    false,
  );
  return make(scope, shape, `tensor.cast ${result} : ${vague} to ${tensorOf(shape)}`);
}

/** @type {Step} */
function pointwise(scope, input) {
  const other = scope.random.oneIn(3) ? input : source(scope, input.shape);
  const op = scope.random.pick(["add", "sub", "mul"]);
  if (scope.random.oneIn(2)) return named(scope, op, [input, other], empty(scope, input.shape));
  return make(scope, input.shape, `arith.${op}i ${input.name}, ${other.name} : ${tensorOf(input.shape)}`);
}

/** @type {Step} */
function product(scope, input) {
  const [rows = 0, inner = 0] = input.shape;
  if (input.shape.length !== 2) return input;
  const columns = scope.random.between(1, 3);
  return named(scope, "matmul", [input, source(scope, [inner, columns])], source(scope, [rows, columns]));
}

/** @type {Step} */
function rearranged(scope, input) {
  const order = scope.random.shuffled(positions(input.shape));
  const added = scope.random.between(0, order.length);
  const [op, shape, list] = scope.random.oneIn(2)
    ? ["transpose", picked(input.shape, order), `permutation = [${order}]`]
    : ["broadcast", input.shape.toSpliced(added, 0, scope.random.between(1, 2)), `dimensions = [${added}]`];
  return make(scope, shape, `linalg.${op} ins(${typed([input])}) outs(${typed([empty(scope, shape)])}) ${list}`);
}

/** Merges two dimensions, or splits one. @type {Step} */
function reshaped(scope, { name, shape }) {
  const at = scope.random.between(0, shape.length - 1);
  const [size = 1, next] = shape.slice(at);
  const groups = (/** @type {number[]} */ collapsed) =>
    `[${collapsed.map((_, group) => `[${group === at ? [at, at + 1] : group + Number(group > at)}]`)}]`;
  if (next !== undefined && scope.random.oneIn(2)) {
    const merged = shape.toSpliced(at, 2, size * next);
    return make(
      scope,
      merged,
      `tensor.collapse_shape ${name} ${groups(merged)} : ${tensorOf(shape)} into ${tensorOf(merged)}`,
    );
  }
  const factor = scope.random.pick([1, 2, 3].filter((it) => size % it === 0));
  const split = shape.toSpliced(at, 1, factor, size / factor);
  const types = `${tensorOf(shape)} into ${tensorOf(split)}`;
  return make(scope, split, `tensor.expand_shape ${name} ${groups(shape)} output_shape [${split}] : ${types}`);
}

/** @type {Step} */
function padded(scope, { name, shape }) {
  const amounts = () => shape.map(() => scope.random.pick([0, 0, 1]));
  const low = amounts();
  const high = amounts();
  const larger = shape.map((size, at) => size + (low[at] ?? 0) + (high[at] ?? 0));
  const counters = shape.map(() => `${scope.fresh("index").name}: index`);
  const body = `{ ${scope.label()}(${counters}): tensor.yield ${scope.operand("i64")} : i64 }`;
  return make(
    scope,
    larger,
    `tensor.pad ${name} low[${low}] high[${high}] ${body} : ${tensorOf(shape)} to ${tensorOf(larger)}`,
  );
}

/** Takes a slice, and perhaps puts it back changed, at another place. @type {Step} */
function sliced(scope, input) {
  const { random } = scope;
  const sizes = input.shape.map((size) => random.between(1, size));
  const place = () => {
    const offsets = input.shape.map((size, at) => {
      const room = size - (sizes[at] ?? 0);
      return room > 0 && random.oneIn(2) ? scope.smallIndex(1) : random.between(0, room);
    });
    return `${input.name}[${offsets}] [${sizes}] [${sizes.map(() => 1)}]`;
  };
  const [whole, part] = [input.shape, sizes].map(tensorOf);
  const slice = make(scope, sizes, `tensor.extract_slice ${place()} : ${whole} to ${part}`);
  if (random.oneIn(3)) return slice;
  return make(
    scope,
    input.shape,
    `tensor.insert_slice ${pointwise(scope, slice).name} into ${place()} : ${part} into ${whole}`,
  );
}

/** A loop, of no trips perhaps, that updates an element. The tensor from before is read afterwards. @type {Step} */
function updated(scope, input) {
  const type = tensorOf(input.shape);
  const [counter, carried] = ["index", type].map((it) => scope.fresh(it).name);
  const range = `${counter} = ${scope.constant("index", 0)} to %signed step ${scope.constant("index", 1)}`;
  const result = scope.name(`scf.for ${range} iter_args(${carried} = ${input.name}) -> (${type}) {`);
  const body = scope.inner();
  const place = () =>
    input.shape.map((size) => body.apply("arith.remui", "index", counter ?? "", body.random.between(1, size)));
  const element = body.apply("arith.muli", "i64", body.name(`tensor.extract ${carried}[${place()}] : ${type}`), 3);
  body.emit(`scf.yield ${body.name(`tensor.insert ${element} into ${carried}[${place()}] : ${type}`)} : ${type}`);
  scope.emit("}");
  return make(scope, input.shape, `arith.addi ${result}, ${input.name} : ${type}`);
}

/** @type {Step[]} */
const STEPS = [
  ...[mapped, mapped, mapped, dynamic, pointwise, product, rearranged, reshaped, reshaped, padded, sliced, updated],
  (scope, input) => (input.shape.length > 1 ? reduced(scope, input, positions(input.shape).slice(1)) : input),
];

/** @type {Statement} */
export function tensorChain(scope) {
  const { random } = scope;
  let tensor = source(
    scope,
    random.several(1, 3, () => random.between(1, 3)),
  );
  for (let steps = random.between(2, 6); steps > 0; steps--) {
    if (countOf(tensor.shape) <= MOST_ELEMENTS && tensor.shape.length <= 4) tensor = random.pick(STEPS)(scope, tensor);
  }
  scope.observe(scope.name(`tensor.extract ${reduced(scope, tensor, []).name}[] : tensor<i64>`));
}
