// Programs without undefined behaviour, each of which follows from a seed.
//
// Every function takes the grid and a `%size` from 0 to 7, and computes `%signed`, which may be negative.
// `@main` fills the grid, calls each routine twice, and returns
// a digest of their results and of the grid.

import { AFFINE } from "./affine.js";
import { callWith, CONTROL, STRUCTURED } from "./control.js";
import { allocateCells, MEMORY } from "./memory.js";
import { Random } from "./random.js";
import { bitsOf, SCALARS } from "./scalars.js";
import { declared, GRID, Scope, SIDE, TYPES } from "./scope.js";
import { tensorChain } from "./tensors.js";
import { vectorChain } from "./vectors.js";
import { VIEW_FUNCTIONS, VIEWS } from "./views.js";

/** @import { Callee, Statement } from "./scope.js" */

const MAX_DEPTH = 3;
const PARAMETERS = ["i8", "i32", "i64", "index", "f32", "f64"];

/** @typedef {(random: Random) => Statement[]} Repertoire The statements that one function is made of. */

/** @type {Repertoire} */
function anything(random) {
  const shaped = [tensorChain, tensorChain, tensorChain, vectorChain, vectorChain];
  return [SCALARS, MEMORY, ...[CONTROL, AFFINE, VIEWS, shaped].filter(() => !random.oneIn(4))].flat();
}

/** What the deallocation pipeline takes: no loop of branches, and no buffer that is freed already. @type {Repertoire} */
export const onlyTensors = () => [tensorChain, tensorChain, tensorChain, ...STRUCTURED];

/**
 * @param {Repertoire} repertoire
 * @param {Random} random
 * @param {Callee} self
 * @param {Callee[]} callees
 * @param {Statement} body
 */
function define(repertoire, random, self, callees, body) {
  const all = repertoire(random);
  /** @type {Statement} */
  const statement = (scope) => random.pick(scope.depth < MAX_DEPTH ? all : [...SCALARS, ...MEMORY])(scope);
  const scope = new Scope({ random, statements: [statement], callees, lines: [], cells: [], names: 0 });
  const parameters = [{ name: "%size", type: "index" }, ...self.parameters.map((type) => scope.fresh(type))];
  scope.values.push(...parameters);
  scope.emit(`%signed = arith.subi %size, ${scope.constant("index", 3)} : index`);
  allocateCells(scope);
  body(scope);
  const head = `func.func private @${self.name}(%grid: ${GRID}, ${declared(parameters)}) -> (${self.results}) {`;
  return [head, ...scope.writer.lines, "}\n"].join("\n");
}

/**
 * The body of a function that calls one of `cycle` unless its size is zero.
 * @param {Scope} scope
 * @param {Callee} self
 * @param {Callee[]} cycle
 */
function recur(scope, self, cycle) {
  const isDone = scope.define("i1", `arith.cmpi eq, %size, ${scope.constant("index", 0)} : index`);
  scope.emit(`cf.cond_br ${isDone}, ^done, ^deeper`);
  scope.emit("^done:");
  scope.inner().finish("return", self.results);
  scope.emit("^deeper:");
  const deeper = scope.inner().fill();
  callWith(deeper, scope.random.pick(cycle), deeper.apply("arith.subi", "index", "%size", 1));
  deeper.finish("return", self.results);
}

/** Returns a digest of some of the values in scope, and leaves the others dead. @type {Statement} */
function returnDigest(scope) {
  let digest = scope.constant("i64", 1);
  for (const value of scope.values.filter(() => !scope.random.oneIn(3))) {
    digest = scope.apply("arith.addi", "i64", scope.apply("arith.muli", "i64", digest, 1000003), bitsOf(scope, value));
  }
  scope.emit(`return ${digest} : i64`);
}

/**
 * The function `@routine<seed>`, and those that only it calls.
 * @param {number} seed
 * @param {Repertoire} repertoire
 */
function routine(seed, repertoire) {
  const random = new Random(`routine ${seed}`);
  const types = () => random.several(0, 3, () => random.pick(TYPES));
  const callees = random.several(0, 3, (index) => {
    return { name: `callee${seed}_${index}`, parameters: types(), results: types(), isRecursive: random.oneIn(2) };
  });
  const cycle = callees.filter((callee) => callee.isRecursive);
  const functions = callees.map((callee) =>
    define(repertoire, random, callee, [], (scope) => {
      if (callee.isRecursive) recur(scope, callee, cycle);
      else scope.inner().finish("return", callee.results);
    }),
  );
  const self = { name: `routine${seed}`, parameters: PARAMETERS, results: ["i64"], isRecursive: false };
  return [...functions, define(repertoire, random, self, callees, (scope) => returnDigest(scope.fill()))].join("\n");
}

/**
 * A module with one routine for each seed.
 * @param {number[]} seeds
 * @param {Repertoire} [repertoire]
 */
export function program(seeds, repertoire = anything) {
  const calls = seeds.flatMap((seed) => {
    const random = new Random(`arguments ${seed}`);
    const scope = new Scope({ random, statements: [], callees: [], lines: [], cells: [], names: 0 });
    for (const size of [random.between(0, 7), random.between(0, 7)]) {
      const callee = { name: `routine${seed}`, parameters: PARAMETERS, results: ["i64"], isRecursive: false };
      scope.values = [];
      callWith(scope, callee, scope.constant("index", size));
      scope.emit(`func.call @note(%grid, ${scope.values.at(-1)?.name}) : (${GRID}, i64) -> ()`);
    }
    return scope.writer.lines.map((line) => line.replaceAll("%v", `%s${seed}_`));
  });
  return `${seeds.map((seed) => routine(seed, repertoire)).join("\n")}${VIEW_FUNCTIONS}
func.func @note(%grid: ${GRID}, %value: i64) {
  %old = affine.load %grid[0, 0] : ${GRID}
  %base = arith.constant 1000003 : i64
  %scaled = arith.muli %old, %base : i64
  %new = arith.addi %scaled, %value : i64
  affine.store %new, %grid[0, 0] : ${GRID}
  return
}

func.func @main() -> i64 {
  %grid = memref.alloca() : ${GRID}
  affine.for %i = 0 to ${SIDE} {
    affine.for %j = 0 to ${SIDE} {
      %position = affine.apply affine_map<(i, j) -> (i * 101 + j)>(%i, %j)
      %value = arith.index_cast %position : index to i64
      affine.store %value, %grid[%i, %j] : ${GRID}
    }
  }
${calls.join("\n")}
  affine.for %i = 1 to ${SIDE} {
    affine.for %j = 0 to ${SIDE} {
      %value = affine.load %grid[%i, %j] : ${GRID}
      func.call @note(%grid, %value) : (${GRID}, i64) -> ()
    }
  }
  %digest = affine.load %grid[0, 0] : ${GRID}
  return %digest : i64
}
`;
}
