// Affine loops, conditions and accesses. Induction variables stay within -4..11, so subscripts stay in the grid.

import { carry, eitherOr } from "./control.js";
import { accumulate, cellAccess } from "./memory.js";
import { GRID, SIDE } from "./scope.js";

/** @import { Scope, Statement } from "./scope.js" */

/**
 * Any expression of some variables.
 * @param {Scope} scope
 * @param {string[]} variables
 * @param {number} depth
 * @returns {string}
 */
function expression(scope, variables, depth) {
  const { random } = scope;
  if (depth === 0) return random.oneIn(5) ? `${random.between(-8, 8)}` : random.pick(variables);
  const [op, left] = [
    random.pick(["+", "+", "-", "*", "mod", "floordiv", "ceildiv"]),
    expression(scope, variables, depth - 1),
  ];
  const isSum = op === "+" || op === "-";
  return `(${left} ${op} ${isSum ? expression(scope, variables, random.between(0, depth - 1)) : random.pick([2, 3, 4, 8])})`;
}

/**
 * An affine map or set, applied to the induction variables around and the function's size.
 * @param {Scope} scope
 * @param {"map" | "set"} kind
 * @param {(variables: string[]) => string[]} results
 */
function applied(scope, kind, results) {
  const dims = scope.dims.map((_, index) => `d${index}`);
  const list = results([...dims, ...dims, "s0"]).join(", ");
  return `affine_${kind}<(${dims})[s0] ${kind === "map" ? "->" : ":"} (${list})>(${scope.dims})[%size]`;
}

/** @type {Statement} */
function evaluation(scope) {
  const op = scope.random.pick(["apply", "apply", "min", "max"]);
  const map = applied(scope, "map", (variables) =>
    scope.random.several(1, op === "apply" ? 1 : 3, () => expression(scope, variables, scope.random.between(1, 3))),
  );
  scope.define("index", `affine.${op} ${map}`);
}

/** @type {Statement} */
function digits(scope) {
  const basis = () => scope.random.several(1, 3, () => scope.random.pick([1, 2, 3, 4, 6]));
  const [index, sizes] = [scope.apply("arith.andi", "index", scope.operand("index"), 1023), basis()];
  const types = ["index", ...sizes.map(() => "index")];
  const parts = scope.open(types, `affine.delinearize_index ${index} into (${sizes}) : ${types}`);
  scope.values.push(...parts);
  const kept = scope.random.between(0, sizes.length - 1);
  const list = `[${parts.slice(kept).map((part) => part.name)}] by (${sizes.slice(kept)})`;
  const whole = scope.define("index", `affine.linearize_index ${scope.random.pick(["", "disjoint"])} ${list} : index`);
  const again = basis();
  const digitTypes = ["index", ...again.map(() => "index")];
  scope.values.push(...scope.open(digitTypes, `affine.delinearize_index ${whole} into (${again}) : ${digitTypes}`));
}

/** @type {Statement} */
function condition(scope) {
  const constraint = (/** @type {string[]} */ variables) =>
    `${expression(scope, variables, scope.random.between(0, 2))} ${scope.random.oneIn(4) ? "==" : ">="} 0`;
  const set = applied(scope, "set", (variables) => scope.random.several(1, 2, () => constraint(variables)));
  eitherOr(scope, `affine.if ${set}`, "affine.yield");
}

/** @type {Statement} */
function access(scope) {
  const { random, dims } = scope;
  const subscript = (/** @type {number} */ axis) => {
    const [own, any] = [dims.at(axis - 2) ?? "0", () => random.pick([...dims, "symbol(%size)"])];
    const forms = [
      own,
      own,
      own,
      own,
      "0",
      any(),
      `${any()} + ${any()}`,
      `${own} * 2`,
      `-${own}`,
      `${any()} floordiv 2`,
    ];
    return `${random.pick(forms)} + ${SIDE / 2 + random.between(-1, 1)}`;
  };
  const place = () => `%grid[${subscript(0)}, ${subscript(1)}] : ${GRID}`;
  const from = place();
  const kind = random.between(1, 7);
  if (kind === 1) scope.define("i64", `affine.load ${from}`);
  else if (kind === 2) scope.emit(`affine.store ${scope.operand("i64")}, ${from}`);
  else accumulate(scope, "affine", from, random.oneIn(2) ? from : place());
}

/**
 * @param {Scope} scope
 * @param {"max" | "min"} extreme
 * @param {number} constant
 */
function bound(scope, extreme, constant) {
  if (!scope.random.oneIn(3)) return `${constant}`;
  if (scope.random.oneIn(3)) return "%signed";
  const one = (/** @type {string[]} */ variables) => scope.random.pick([...variables, "s0 floordiv 2", "s0 + 3"]);
  const results = (/** @type {string[]} */ variables) => [
    one(variables),
    ...(scope.random.oneIn(3) ? [`${constant}`] : []),
  ];
  return `${extreme} ${applied(scope, "map", results)}`;
}

/**
 * @param {Scope} scope
 * @param {string[]} types Those of the values that the loop carries.
 * @param {Statement} body
 */
function loop(scope, types, body) {
  const { random } = scope;
  const [counter, { carried, clause }] = [scope.fresh("index"), carry(scope, scope.operands(types))];
  const [start, end] = [bound(scope, "max", random.pick([0, 0, 0, 1, -4])), bound(scope, "min", random.between(0, 11))];
  const step = random.pick([1, 1, 1, 2, 3]);
  const results = scope.open(types, `affine.for ${counter.name} = ${start} to ${end} step ${step} ${clause} {`);
  const inner = scope.inner([counter, ...carried]);
  inner.dims.push(counter.name);
  body(inner);
  scope.close(results);
}

/** @type {Statement} */
function carryingLoop(scope) {
  const types = scope.someTypes(3);
  loop(scope, types, (inner) => inner.finish("affine.yield", types));
}

/** Perfectly nested loops, which is what tiling takes. @type {Statement} */
function nest(scope) {
  let levels = scope.depth === 0 ? scope.random.between(1, 3) : 1;
  /** @type {Statement} */
  const level = (inner) => {
    if (levels-- > 0) return loop(inner, [], level);
    inner.random.several(1, 3, () => inner.random.pick([access, access, cellAccess])(inner));
    if (inner.random.oneIn(3)) inner.fill();
  };
  level(scope);
}

/** The side of the buffers between stages. Their counters stay below 7. */
const STAGE = 16;

/**
 * Nests that each read what an earlier one stored, which is what fusion takes.
 * @type {Statement}
 */
function stages(scope) {
  const { random } = scope;
  const type = `memref<${STAGE}x${STAGE}xi64>`;
  const buffers = random.several(1, 2, () => scope.name(`memref.alloca() : ${type}`));
  const usual = random.between(3, 6);
  /** @type {(ends: number[], body: (inner: Scope, counters: string[]) => void, outer?: Scope, counters?: string[]) => void} */
  const loops = ([end, ...ends], body, outer = scope, counters = []) => {
    if (end === undefined) return body(outer, counters);
    const counter = outer.fresh("index");
    outer.emit(`affine.for ${counter.name} = 0 to ${end} {`);
    loops(ends, body, outer.inner([counter]), [...counters, counter.name]);
    outer.close([]);
  };
  const place = (/** @type {string[]} */ counters, /** @type {string} */ memref) => {
    const subscripts = [0, 1].map((axis) => {
      const own = counters[axis] ?? "0";
      const odd = [random.pick(counters), `${own} + 1`, `${own} * 2`, `${own} floordiv 2`, `7 - ${own}`, "0"];
      return random.oneIn(5) ? random.pick(odd) : own;
    });
    const shifted = subscripts.map((subscript) => `${subscript} + ${SIDE / 2}`);
    return memref === "%grid" ? `%grid[${shifted}] : ${GRID}` : `${memref}[${subscripts}] : ${type}`;
  };
  for (const buffer of buffers) {
    loops([STAGE, STAGE], (inner, counters) => {
      const value = inner.define("i64", `affine.load %grid[${counters}] : ${GRID}`);
      inner.emit(`affine.store ${value}, ${buffer}[${counters}] : ${type}`);
    });
  }
  let source = random.pick(buffers);
  for (const target of [...random.several(1, 2, () => random.pick([...buffers, "%grid"])), "%grid"]) {
    const ends = random.several(1, 3, () => (random.oneIn(6) ? random.between(1, 7) : usual));
    loops(ends, (inner, counters) => accumulate(inner, "affine", place(counters, source), place(counters, target)));
    source = target;
  }
}

export const AFFINE = [
  stages,
  evaluation,
  evaluation,
  digits,
  condition,
  access,
  access,
  carryingLoop,
  carryingLoop,
  nest,
  nest,
  nest,
];
