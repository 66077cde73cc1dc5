// A chain of ops on a vector of i64 that comes from the grid, and goes back there or into one value.

import { window } from "./memory.js";
import { literal } from "./tensors.js";

/** @import { Scope, Statement } from "./scope.js" */

/** Each step takes and gives a matrix. @typedef {(scope: Scope, matrix: string) => string} Step */

const MATRIX = "vector<2x4xi64>";
const ROW = "vector<4xi64>";
const KINDS = ["add", "add", "mul", "xor", "maxsi", "minui"];

/** A number of lanes, which may be negative or more than there are. @param {Scope} scope */
const lanes = (scope) => scope.random.pick(["%size", "%signed", scope.constant("index", scope.random.between(0, 4))]);
/** @param {Scope} scope */
const rowMask = (scope) => scope.name(`vector.create_mask ${lanes(scope)} : vector<4xi1>`);

/** @type {Step} */
const anyRow = (scope, matrix) =>
  scope.name(`vector.extract ${matrix}[${scope.random.between(0, 1)}] : ${ROW} from ${MATRIX}`);

/** @type {(scope: Scope, matrix: string, row: string) => string} */
const withRow = (scope, matrix, row) =>
  scope.name(`vector.insert ${row}, ${matrix}[${scope.random.between(0, 1)}] : ${ROW} into ${MATRIX}`);

/** A place from which a matrix may reach past the end of a view. @param {Scope} scope */
function place(scope) {
  const { name, type } = window(scope, 1);
  return { at: `${name}[${scope.smallIndex(3)}, ${scope.smallIndex(3)}]`, type };
}

/** @param {Scope} scope */
function source(scope) {
  const op = scope.random.pick([
    () => `arith.constant dense<${literal(scope, [2, 4])}> : ${MATRIX}`,
    () => `vector.broadcast ${scope.operand("i64")} : i64 to ${MATRIX}`,
    () => `vector.from_elements ${scope.random.several(8, 8, () => scope.operand("i64"))} : ${MATRIX}`,
    () => {
      const { at, type } = place(scope);
      const map = scope.random.oneIn(3) ? "{permutation_map = affine_map<(i, j) -> (j, i)>}" : "";
      return `vector.transfer_read ${at}, ${scope.operand("i64")} ${map} : ${type}, ${MATRIX}`;
    },
  ]);
  return scope.name(op());
}

/** @type {Step[]} */
const STEPS = [
  (scope, matrix) =>
    scope.name(`arith.${scope.random.pick(["addi", "muli", "subi"])} ${matrix}, ${source(scope)} : ${MATRIX}`),
  (scope, matrix) => {
    const turned = scope.name(`vector.transpose ${matrix}, [1, 0] : ${MATRIX} to vector<4x2xi64>`);
    return scope.name(`vector.shape_cast ${turned} : vector<4x2xi64> to ${MATRIX}`);
  },
  (scope, matrix) => {
    const order = scope.random.several(4, 4, () => scope.random.between(0, 7));
    const shuffle = `vector.shuffle ${anyRow(scope, matrix)}, ${anyRow(scope, matrix)} [${order}] : ${ROW}, ${ROW}`;
    return withRow(scope, matrix, scope.name(shuffle));
  },
  (scope, matrix) => {
    const offsets = () => `offsets = [0, ${scope.random.between(0, 2)}], strides = [1, 1]`;
    const part = "vector<2x2xi64>";
    const slice = scope.name(
      `vector.extract_strided_slice ${matrix} {${offsets()}, sizes = [2, 2]} : ${MATRIX} to ${part}`,
    );
    return scope.name(`vector.insert_strided_slice ${slice}, ${source(scope)} {${offsets()}} : ${part} into ${MATRIX}`);
  },
  (scope, matrix) => {
    const kind = scope.random.pick(KINDS);
    const sums = `vector.multi_reduction <${kind}>, ${matrix}, ${anyRow(scope, source(scope))} [0] : ${MATRIX} to ${ROW}`;
    return withRow(scope, matrix, scope.name(sums));
  },
  (scope, matrix) => {
    const square = scope.name(`arith.constant dense<${literal(scope, [4, 4])}> : vector<4x4xi64>`);
    const maps = ["i, k", "k, j", "i, j"].map((subscripts) => `affine_map<(i, j, k) -> (${subscripts})>`);
    const traits = `{indexing_maps = [${maps}], iterator_types = ["parallel", "parallel", "reduction"]}`;
    return scope.name(
      `vector.contract ${traits} ${matrix}, ${square}, ${source(scope)} : ${MATRIX}, vector<4x4xi64> into ${MATRIX}`,
    );
  },
  (scope, matrix) => {
    const column = scope.name(`arith.constant dense<${literal(scope, [2])}> : vector<2xi64>`);
    return scope.name(`vector.outerproduct ${column}, ${anyRow(scope, matrix)}, ${matrix} : vector<2xi64>, ${ROW}`);
  },
  (scope, matrix) => {
    const mask = scope.name(`vector.create_mask ${lanes(scope)}, ${lanes(scope)} : vector<2x4xi1>`);
    return scope.name(`arith.select ${mask}, ${matrix}, ${source(scope)} : vector<2x4xi1>, ${MATRIX}`);
  },
  (scope, matrix) => {
    const { name, type } = window(scope, 1);
    const operands = `${name}[${scope.smallIndex(3)}, ${scope.constant("index", 0)}], ${rowMask(scope)}, ${anyRow(scope, matrix)}`;
    const types = `${type}, vector<4xi1>, ${ROW}`;
    if (scope.random.oneIn(2))
      return withRow(scope, matrix, scope.name(`vector.maskedload ${operands} : ${types} into ${ROW}`));
    scope.emit(`vector.maskedstore ${operands} : ${types}`);
    return matrix;
  },
];

/** @type {Statement} */
export function vectorChain(scope) {
  const { random } = scope;
  let matrix = source(scope);
  random.several(1, 4, () => (matrix = random.pick(STEPS)(scope, matrix)));
  if (random.oneIn(2)) {
    const { at, type } = place(scope);
    return scope.emit(`vector.transfer_write ${matrix}, ${at} : ${MATRIX}, ${type}`);
  }
  const reduction = `vector.reduction <${random.pick(KINDS)}>, ${anyRow(scope, matrix)}, ${scope.operand("i64")} : ${ROW} into i64`;
  scope.observe(
    scope.name(random.oneIn(2) ? reduction : `vector.mask ${rowMask(scope)} { ${reduction} } : vector<4xi1> -> i64`),
  );
}
