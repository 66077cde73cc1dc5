// Statements that load and store: in a function's cells, and in the grid that all functions share.

import { bitsOf } from "./scalars.js";
import { GRID, SIDE, TYPES } from "./scope.js";

/** @import { Scope, Statement } from "./scope.js" */

/** Gives a function some buffers on the stack, of one element or of two. @type {Statement} */
export function allocateCells(scope) {
  scope.random.several(1, 3, () => {
    const element = scope.random.pick(TYPES);
    const subscripts = scope.random.oneIn(2) ? [""] : [0, 1].map((index) => scope.constant("index", index));
    const type = `memref<${subscripts.length > 1 ? "2x" : ""}${element}>`;
    for (const cell of scope.open([type], `memref.alloca() : ${type}`)) {
      for (const index of subscripts)
        scope.emit(`memref.store ${scope.operand(element)}, ${cell.name}[${index}] : ${type}`);
      scope.writer.cells.push(cell);
    }
  });
}

/** @type {Statement} */
export function cellAccess(scope) {
  const { name, type } = scope.random.pick(scope.writer.cells);
  const element = type.replace(/^memref<(2x)?|>$/g, "");
  const subscript = () =>
    scope.random.oneIn(6) ? scope.smallIndex(1) : scope.constant("index", scope.random.between(0, 1));
  const place = `${name}[${type.includes("<2x") ? subscript() : ""}] : ${type}`;
  if (scope.random.oneIn(2)) scope.define(element, `memref.load ${place}`);
  else scope.emit(`memref.store ${scope.operand(element)}, ${place}`);
}

/**
 * Mixes a value into an element, in a way that shows in which order that was done.
 * @param {Scope} scope
 * @param {string} dialect
 * @param {string} from
 * @param {string} to
 */
export function accumulate(scope, dialect, from, to) {
  const scaled = scope.apply("arith.muli", "i64", scope.define("i64", `${dialect}.load ${from}`), 31);
  const sum = scope.apply("arith.addi", "i64", scaled, bitsOf(scope, scope.random.pick(scope.values.slice(-12))));
  scope.emit(`${dialect}.store ${sum}, ${to}`);
}

/** @param {number} stride */
export const windowType = (stride) => `memref<4x4xi64, strided<[${SIDE}, ${stride}], offset: ?>>`;

/**
 * A 4x4 view near the middle of the grid, where the affine accesses also are.
 * @param {Scope} scope
 * @param {number} [stride] From one column to the next.
 */
export function window(scope, stride = scope.random.between(1, 2)) {
  const offset = SIDE / 2 + scope.random.between(-2, 2);
  const row = scope.apply("arith.addi", "index", scope.smallIndex(3), offset);
  const type = windowType(stride);
  return {
    name: scope.name(`memref.subview %grid[${row}, ${offset}] [4, 4] [1, ${stride}] : ${GRID} to ${type}`),
    type,
  };
}

/** @type {Statement} */
function viewAccess(scope) {
  const { name, type } = window(scope);
  const place = () => `${name}[${scope.smallIndex(3)}, ${scope.smallIndex(3)}] : ${type}`;
  accumulate(scope, "memref", place(), place());
}

export const MEMORY = [cellAccess, cellAccess, cellAccess, viewAccess];
