// Statements that branch, loop and call. Every loop ends after a few iterations.

import { condition } from "./scalars.js";
import { declared, GRID, namesOf, typed, typesOf } from "./scope.js";

/** @import { Callee, Scope, Statement, Value } from "./scope.js" */

/**
 * The arguments of a loop's body for some first values, and `%argument = %value, …`.
 * @param {Scope} scope
 * @param {Value[]} inits
 */
export function carry(scope, inits) {
  const carried = inits.map(({ type }) => scope.fresh(type));
  const pairs = carried.map(({ name }, index) => `${name} = ${inits[index]?.name}`).join(", ");
  return { carried, pairs, clause: inits.length > 0 ? `iter_args(${pairs}) -> (${typesOf(inits)})` : "" };
}

/**
 * Writes the two regions of an `if`.
 * @param {Scope} scope
 * @param {string} head
 * @param {string} terminator
 */
export function eitherOr(scope, head, terminator) {
  const types = scope.someTypes(2);
  const results = scope.open(types, `${head} ${types.length > 0 ? `-> (${types.join(", ")}) ` : ""}{`);
  scope.inner().finish(terminator, types);
  if (types.length > 0 || scope.random.oneIn(2)) {
    scope.emit("} else {");
    scope.inner().finish(terminator, types);
  }
  scope.close(results);
}

/** @type {Statement} */
function ifElse(scope) {
  eitherOr(scope, `scf.if ${condition(scope)}`, "scf.yield");
}

/** @type {Statement} */
function indexSwitch(scope) {
  const types = scope.someTypes(2);
  const results = scope.open(types, `scf.index_switch ${scope.smallIndex(3)} ${types.length > 0 ? `-> ${types}` : ""}`);
  for (const label of [...scope.random.several(0, 2, (number) => `case ${number}`), "default"]) {
    scope.emit(`${label} {`);
    scope.inner().finish("scf.yield", types);
    scope.emit("}");
  }
  scope.values.push(...results);
}

/** @param {Scope} scope */
function range(scope) {
  const { random } = scope;
  const step = random.oneIn(4)
    ? scope.apply("arith.addi", "index", scope.smallIndex(3), 1)
    : scope.constant("index", random.pick([1, 1, 2, 3]));
  if (random.oneIn(3))
    return [scope.constant("index", random.pick([0, 0, 1, -3])), scope.constant("index", random.between(-2, 7)), step];
  // These may be equal, or the wrong way round.
  const any = () => random.pick([() => "%size", () => "%signed", () => scope.smallIndex(7)])();
  if (random.oneIn(2)) return [any(), any(), step];
  const start = scope.smallIndex(3);
  return [start, scope.apply("arith.addi", "index", start, scope.smallIndex(7)), step];
}

/** @type {Statement} */
function forLoop(scope) {
  const [types, counter, [start, end, step]] = [scope.someTypes(3), scope.fresh("index"), range(scope)];
  const { carried, clause } = carry(scope, scope.operands(types));
  const results = scope.open(types, `scf.for ${counter.name} = ${start} to ${end} step ${step} ${clause} {`);
  scope.inner([counter, ...carried]).finish("scf.yield", types);
  scope.close(results);
}

/**
 * Whether a loop goes on: its counter is below the limit, and perhaps something else holds.
 * @param {Scope} scope
 * @param {Value} counter
 * @param {string} limit
 */
function goesOn(scope, counter, limit) {
  const isBelow = scope.define("i1", `arith.cmpi slt, ${counter.name}, ${limit} : index`);
  return scope.random.oneIn(3) ? scope.apply("arith.andi", "i1", isBelow, condition(scope)) : isBelow;
}

/**
 * The next value of a counter, and any values of the other types.
 * @param {Scope} scope
 * @param {Value} counter
 * @param {string[]} types
 */
function nextRound(scope, counter, types) {
  const next = scope.apply("arith.addi", "index", counter.name, scope.random.pick([1, 1, 2]));
  return [{ name: next, type: "index" }, ...scope.operands(types)];
}

/** @type {Statement} */
function whileLoop(scope) {
  const [beforeTypes, afterTypes, limit] = [scope.someTypes(3), scope.someTypes(3), scope.smallIndex(7)];
  const inits = [{ name: scope.smallIndex(3), type: "index" }, ...scope.operands(beforeTypes)];
  const { carried, pairs } = carry(scope, inits);
  const passed = ["index", ...afterTypes];
  const results = scope.open(passed, `scf.while (${pairs}) : (${typesOf(inits)}) -> (${passed}) {`);
  const before = scope.inner(carried).fill();
  const forwarded = [...carried.slice(0, 1), ...before.operands(afterTypes)];
  before.emit(`scf.condition(${goesOn(before, /** @type {Value} */ (carried[0]), limit)}) ${typed(forwarded)}`);
  const [counter, others] = [scope.fresh("index"), afterTypes.map((type) => scope.fresh(type))];
  scope.emit("} do {");
  scope.emit(`${scope.label()}(${declared([counter, ...others])}):`);
  const after = scope.inner([counter, ...others]).fill();
  after.emit(`scf.yield ${typed(nextRound(after, counter, beforeTypes))}`);
  scope.close(results);
}

/**
 * @param {string} label
 * @param {Value[]} values
 */
const target = (label, values) => (values.length > 0 ? `${label}(${typed(values)})` : label);

/**
 * Begins a block, and gives its arguments.
 * @param {Scope} scope
 * @param {string} label
 * @param {string[]} types
 */
function begin(scope, label, types) {
  const values = types.map((type) => scope.fresh(type));
  scope.emit(`${label}(${declared(values)}):`);
  return values;
}

/** A branch to some blocks that then meet, or straight to where they meet. @type {Statement} */
function diamond(scope) {
  const [join, types, isSwitch] = [scope.label(), scope.someTypes(2), scope.random.oneIn(3)];
  const arms = scope.random.several(2, isSwitch ? 4 : 2, () =>
    scope.random.oneIn(3) ? { label: join, types } : { label: scope.label(), types: scope.someTypes(1) },
  );
  const [first, ...others] = arms.map((arm) => target(arm.label, scope.operands(arm.types)));
  if (isSwitch) {
    const flag = scope.apply("arith.andi", "i32", scope.operand("i32"), 3);
    scope.emit(`cf.switch ${flag} : i32, [default: ${first}, ${others.map((arm, number) => `${number}: ${arm}`)}]`);
  } else {
    scope.emit(`cf.cond_br ${condition(scope)}, ${first}, ${others}`);
  }
  for (const arm of arms.filter(({ label }) => label !== join)) {
    const inner = scope.inner(begin(scope, arm.label, arm.types)).fill();
    inner.emit(`cf.br ${target(join, inner.operands(types))}`);
  }
  scope.values.push(...begin(scope, join, types));
}

/** @type {Statement} */
function backEdge(scope) {
  const [head, body, exit, types] = [scope.label(), scope.label(), scope.label(), scope.someTypes(2)];
  const [limit, start] = [scope.smallIndex(7), { name: scope.smallIndex(3), type: "index" }];
  scope.emit(`cf.br ${target(head, [start, ...scope.operands(types)])}`);
  const carried = begin(scope, head, ["index", ...types]);
  const counter = /** @type {Value} */ (carried[0]);
  scope.values.push(...carried);
  scope.emit(`cf.cond_br ${goesOn(scope, counter, limit)}, ${body}, ${exit}`);
  const inner = scope.inner(begin(scope, body, [])).fill();
  inner.emit(`cf.br ${target(head, nextRound(inner, counter, types))}`);
  begin(scope, exit, []);
}

/**
 * Layers of blocks, in any order in the text. Those of one layer differ in little but their operands, so they merge.
 * @type {Statement}
 */
function lookalikes(scope) {
  const { random } = scope;
  // Nothing here may fold, and no two values may be the same.
  const size = scope.define("i64", "arith.index_cast %size : index to i64");
  const offset = () => scope.apply("arith.addi", "i64", size, random.between(1, 1000));
  const numbers = random.several(4, 4, () => ({ name: offset(), type: "i64" }));
  const conditions = random.several(3, 3, () => scope.define("i1", `arith.trunci ${offset()} : i64 to i1`));
  const join = { label: scope.label(), types: ["i64"] };
  const later = [join];
  /** @type {(block: typeof join, values: Value[]) => string} */
  const edge = (block, values) =>
    target(
      block.label,
      block.types.map(() => random.pick(values)),
    );
  /** @type {(ways: (typeof join)[], values: Value[]) => string} */
  const branch = (ways, values) => {
    const edges = ways.map((way) => edge(way, values));
    return edges.length === 1 ? `cf.br ${edges}` : `cf.cond_br ${random.pick(conditions)}, ${edges}`;
  };
  /** @type {string[][]} */
  const blocks = [];
  for (let layer = random.between(2, 4); layer > 0; layer--) {
    const ways = [...new Set([random.pick(later.slice(-2)), random.pick(later)])];
    const [types, notes] = [random.several(0, 1, () => "i64"), random.between(0, 2)];
    for (const label of random.several(2, 2, () => scope.label())) {
      const own = types.map((type) => scope.fresh(type));
      const note = () => `func.call @note(%grid, ${random.pick(numbers).name}) : (${GRID}, i64) -> ()`;
      const lines = [...random.several(notes, notes, note), branch(ways, [...numbers, ...own])];
      blocks.splice(random.between(0, blocks.length), 0, [`${label}(${declared(own)}):`, ...lines]);
      later.push({ label, types });
    }
  }
  const [first, ...others] = later.slice(1).map((block) => edge(block, numbers));
  const flag = scope.apply("arith.andi", "i64", offset(), 7);
  const cases = others.reverse().map((way, number) => `${number}: ${way}`);
  scope.emit(`cf.switch ${flag} : i64, [default: ${first}, ${cases}]`);
  blocks.flat().forEach((line) => scope.emit(line));
  scope.values.push(...begin(scope, join.label, join.types));
}

/** The body of a structured op has one block, so branches there need a region of their own. @type {Statement} */
function branches(scope) {
  const statement = scope.random.pick([diamond, diamond, backEdge, lookalikes, lookalikes]);
  if (scope.depth === 0) return statement(scope);
  const types = scope.someTypes(2);
  const results = scope.open(types, `scf.execute_region -> (${types}) {`);
  const inner = scope.inner();
  statement(inner);
  inner.finish("scf.yield", types);
  scope.close(results);
}

/**
 * @param {Scope} scope
 * @param {Callee} callee
 * @param {string} size Its `%size`, which also tells a recursive function how deep to go.
 */
export function callWith(scope, callee, size) {
  const operands = [{ name: "%grid", type: GRID }, { name: size, type: "index" }, ...scope.operands(callee.parameters)];
  const op = `func.call @${callee.name}(${namesOf(operands)}) : (${typesOf(operands)}) -> (${callee.results})`;
  scope.values.push(...scope.open(callee.results, op));
}

/** @type {Statement} */
function call(scope) {
  if (scope.writer.callees.length === 0 || scope.depth > 1) return;
  const callee = scope.random.pick(scope.writer.callees);
  callWith(scope, callee, scope.smallIndex(callee.isRecursive ? 3 : 7));
}

/** Those that need no branch. */
export const STRUCTURED = [ifElse, forLoop, whileLoop, call];

export const CONTROL = [
  ifElse,
  ifElse,
  indexSwitch,
  forLoop,
  forLoop,
  whileLoop,
  whileLoop,
  branches,
  branches,
  call,
  call,
];
