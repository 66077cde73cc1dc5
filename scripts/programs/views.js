// Statements that reach the grid under other names: through chains of views, through calls, and by linalg ops.

import { accumulate, window, windowType } from "./memory.js";
import { condition } from "./scalars.js";
import { GRID, SIDE } from "./scope.js";
import { generic } from "./tensors.js";

/** @import { Scope, Statement } from "./scope.js" */

const WINDOW = windowType(1);

/** `@blend` reads one window and writes another, which its callers let overlap. */
export const VIEW_FUNCTIONS = `
func.func private @same(%window: ${WINDOW}) -> ${WINDOW} {
  return %window : ${WINDOW}
}

func.func private @blend(%from: ${WINDOW}, %to: ${WINDOW}) {
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 4 {
      %corner = affine.load %from[1, 1] : ${WINDOW}
      %own = affine.load %from[%j, %i] : ${WINDOW}
      %sum = arith.addi %corner, %own : i64
      affine.store %sum, %to[%i, %j] : ${WINDOW}
    }
  }
  return
}
`;

/** A window, which may come from a call or a choice. @param {Scope} scope */
function hiddenWindow(scope) {
  const { name } = window(scope, 1);
  return scope.random.pick([
    () => name,
    () => scope.name(`func.call @same(${name}) : (${WINDOW}) -> ${WINDOW}`),
    () => scope.name(`arith.select ${condition(scope)}, ${name}, ${window(scope, 1).name} : ${WINDOW}`),
  ])();
}

/** @type {Statement} */
function blend(scope) {
  scope.emit(`func.call @blend(${hiddenWindow(scope)}, ${hiddenWindow(scope)}) : (${WINDOW}, ${WINDOW}) -> ()`);
}

/** A loop whose load is invariant, but for the stores through another name. @type {Statement} */
function aliasedLoop(scope) {
  const view = hiddenWindow(scope);
  const counter = scope.fresh("index").name;
  scope.emit(`affine.for ${counter} = 0 to min affine_map<()[n] -> (n, 4)>()[%signed] {`);
  const from = `%grid[${SIDE / 2 + scope.random.between(0, 2)}, ${SIDE / 2}] : ${GRID}`;
  accumulate(scope.inner(), "affine", from, `${view}[${counter}, ${scope.random.between(0, 2)}] : ${WINDOW}`);
  scope.emit("}");
}

/** An element near the middle of the grid, by way of a view of another shape. @param {Scope} scope */
function reshapedPlace(scope) {
  const half = SIDE / 2;
  const near = (/** @type {number} */ start) => scope.apply("arith.addi", "index", scope.smallIndex(3), start);
  /** @type {(op: string, type: string, subscripts: string[]) => string} */
  const through = (op, type, subscripts) => `${scope.name(`${op} ${type}`)}[${subscripts}] : ${type}`;
  const flat = `memref<${SIDE * SIDE}xi64>`;
  const middle = half * SIDE + half;
  return scope.random.pick([
    () => through(`memref.collapse_shape %grid [[0, 1]] : ${GRID} into`, flat, [near(middle)]),
    () => {
      const op = `memref.expand_shape %grid [[0], [1, 2]] output_shape [${SIDE}, ${half}, 2] : ${GRID} into`;
      return through(op, `memref<${SIDE}x${half}x2xi64>`, [near(half), near(half / 2), scope.smallIndex(1)]);
    },
    () => through(`memref.cast %grid : ${GRID} to`, "memref<?x?xi64>", [near(half), near(half)]),
    () => {
      const op = `memref.reinterpret_cast %grid to offset: [${middle}], sizes: [4], strides: [${SIDE + 1}] : ${GRID} to`;
      return through(op, `memref<4xi64, strided<[${SIDE + 1}], offset: ${middle}>>`, [near(0)]);
    },
    () => {
      const op = `memref.subview ${window(scope, 1).name}[0, ${scope.smallIndex(3)}] [4, 1] [1, 1] : ${WINDOW} to`;
      return through(op, `memref<4xi64, strided<[${SIDE}], offset: ?>>`, [near(0)]);
    },
  ])();
}

/** @type {Statement} */
function reshapedAccess(scope) {
  accumulate(scope, "memref", reshapedPlace(scope), reshapedPlace(scope));
}

/** Linalg ops on buffers. One window is copied first, since their operands may not overlap. @type {Statement} */
function linalgOnBuffers(scope) {
  const type = "memref<4x4xi64>";
  const copy = scope.name(`memref.alloc() : ${type}`);
  scope.emit(`linalg.copy ins(${window(scope, 1).name} : ${WINDOW}) outs(${copy} : ${type})`);
  const target = window(scope, 1);
  if (scope.random.oneIn(3)) {
    scope.emit(`linalg.matmul ins(${copy}, ${copy} : ${type}, ${type}) outs(${target.name} : ${WINDOW})`);
  } else {
    const input = { name: copy, type, loops: scope.random.shuffled([0, 1]) };
    generic(scope, [input, { ...target, loops: [0, 1] }], scope.random.oneIn(2));
  }
  scope.emit(`memref.dealloc ${copy} : ${type}`);
}

export const VIEWS = [blend, aliasedLoop, reshapedAccess, reshapedAccess, linalgOnBuffers];
