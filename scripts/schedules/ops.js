// The links of a kernel's chain. Each takes a matrix and gives one.

import { elementOf, loops, typeOf } from "./kernel.js";

/** @typedef {import("./kernel.js").Kernel} Kernel */
/** @typedef {import("./kernel.js").Tensor} Tensor */
/** @typedef {import("./kernel.js").Subscript} Subscript */
/** @typedef {(kernel: Kernel, x: Tensor, rows: number, columns: number) => Tensor} Link */

/** @type {(elements: number[]) => number} */
const multiplyAdd = ([a = 0, b = 0, sum = 0]) => sum + Math.imul(a, b);

/** @param {number} loop */
const counter = (loop) => [
  `%i${loop} = linalg.index ${loop} : index`,
  `%c${loop} = arith.index_cast %i${loop} : index to i32`,
];

/** @type {(outer: number, stride: number, inner: number, dilation?: number) => Subscript} */
const slid = (outer, stride, inner, dilation = 1) => ({
  text: `d${outer} * ${stride} + d${inner} * ${dilation}`,
  at: (point) => (point[outer] ?? 0) * stride + (point[inner] ?? 0) * dilation,
});

/** @type {Link} */
function product(kernel, x, rows, inner) {
  const columns = kernel.random.between(1, 7);
  const [weights, init] = [
    kernel.argument(kernel.shaped([inner, columns])),
    kernel.init(kernel.shaped([rows, columns])),
  ];
  const op = { name: "matmul", sizes: [rows, columns, inner], kinds: "ppr" };
  return kernel.structured(
    op,
    [
      [x, loops(0, 2)],
      [weights, loops(2, 1)],
      [init, loops(0, 1)],
    ],
    multiplyAdd,
  );
}

/** Adds a bias and a multiple of the row's number, and may transpose. @type {Link} */
function biased(kernel, x, rows, columns) {
  const isTransposed = kernel.random.oneIn(3);
  const bias = kernel.argument(kernel.shaped([columns]));
  const init = kernel.empty(kernel.shaped(isTransposed ? [columns, rows] : [rows, columns]));
  const body = [...counter(0), "%m = arith.muli %e1, %c0 : i32", "%r = arith.addi %e0, %m : i32"];
  return kernel.structured(
    { body, sizes: [rows, columns], kinds: "pp" },
    [
      [x, loops(0, 1)],
      [bias, loops(1)],
      [init, isTransposed ? loops(1, 0) : loops(0, 1)],
    ],
    ([a = 0, b = 0], [row = 0]) => a + b * row,
  );
}

/** Updates the matrix in place, or adds it to itself. @type {Link} */
function updated(kernel, x, rows, columns) {
  const all = loops(0, 1);
  const op = { sizes: [rows, columns], kinds: "pp" };
  if (kernel.random.oneIn(2)) {
    const init = kernel.random.oneIn(2) ? x : kernel.empty(x);
    return kernel.structured(
      { ...op, name: "add" },
      [
        [x, all],
        [x, all],
        [init, all],
      ],
      ([a = 0, b = 0]) => a + b,
    );
  }
  const body = [...counter(1), "%m = arith.muli %e0, %e1 : i32", "%r = arith.subi %m, %c1 : i32"];
  const other = kernel.argument(kernel.shaped(x.shape));
  return kernel.structured(
    { ...op, body },
    [
      [other, all],
      [x, all],
    ],
    ([a = 0, b = 0], [, j = 0]) => Math.imul(a, b) - j,
  );
}

/** @type {Record<string, (a: number, b: number) => number>} */
const COMBINERS = { addi: (a, b) => a + b, maxsi: Math.max, minsi: Math.min, muli: Math.imul, xori: (a, b) => a ^ b };

/** Reduces each row, and subtracts that from it. @type {Link} */
function centered(kernel, x, rows, columns) {
  const [name, combine] = kernel.random.pick(Object.entries(COMBINERS));
  const counts = kernel.random.oneIn(3);
  const term = counts ? [...counter(1), "%m = arith.addi %e0, %c1 : i32"] : [];
  const body = [...term, `%r = arith.${name} ${counts ? "%m" : "%e0"}, %e1 : i32`];
  const reduced = kernel.structured(
    { body, sizes: [rows, columns], kinds: "pr" },
    [
      [x, loops(0, 1)],
      [kernel.init(kernel.shaped([rows])), loops(0)],
    ],
    ([a = 0, b = 0], [, column = 0]) => combine((a + (counts ? column : 0)) | 0, b),
  );
  return kernel.structured(
    { body: ["%r = arith.subi %e0, %e1 : i32"], sizes: [rows, columns], kinds: "pp" },
    [
      [x, loops(0, 1)],
      [reduced, loops(0)],
      [kernel.empty(x), loops(0, 1)],
    ],
    ([a = 0, b = 0]) => a - b,
  );
}

/** A convolution along the rows, with a stride. @type {Link} */
function filtered(kernel, x, rows, columns) {
  const taps = kernel.random.between(1, Math.min(3, columns));
  const stride = kernel.random.between(1, 3);
  const width = Math.floor((columns - taps) / stride) + 1;
  const [filter, init] = [kernel.argument(kernel.shaped([taps])), kernel.init(kernel.shaped([rows, width]))];
  const body = ["%m = arith.muli %e0, %e1 : i32", "%r = arith.addi %e2, %m : i32"];
  return kernel.structured(
    { body, sizes: [rows, width, taps], kinds: "ppr" },
    [
      [x, [...loops(0), slid(1, stride, 2)]],
      [filter, loops(2)],
      [init, loops(0, 1)],
    ],
    multiplyAdd,
  );
}

/** Picks columns by a subscript that falls, wraps around, divides or is shifted. @type {Link} */
function gathered(kernel, x, rows, columns) {
  const period = kernel.random.between(1, Math.min(4, columns));
  /** @type {[string, (column: number) => number, number][]} */
  const choices = [
    [`${columns - 1} - d1`, (column) => columns - 1 - column, columns],
    [`d1 mod ${period}`, (column) => column % period, kernel.random.between(1, 9)],
    [`d1 floordiv ${period}`, (column) => Math.floor(column / period), Math.min(9, columns * period)],
    [`d1 + ${period - 1}`, (column) => column + period - 1, columns - period + 1],
  ];
  const [text, pick, width] = kernel.random.pick(choices);
  const picked = { text, at: (/** @type {number[]} */ [, column = 0]) => pick(column) };
  return kernel.structured(
    { body: ["%r = arith.addi %e0, %filler : i32"], sizes: [rows, width], kinds: "pp" },
    [
      [x, [...loops(0), picked]],
      [kernel.empty(kernel.shaped([rows, width])), loops(0, 1)],
    ],
    ([a = 0]) => a - 3,
  );
}

/** @type {Link} */
function padded(kernel, x, rows, columns) {
  const [top = 0, left = 0, bottom = 0, right = 0] = kernel.random.several(4, 4, () =>
    kernel.random.pick([0, 0, 1, 3]),
  );
  const shape = { shape: [top + rows + bottom, left + columns + right], isDynamic: x.isDynamic };
  const region = "{\n  ^bb0(%i: index, %j: index):\n    tensor.yield %filler : i32\n  }";
  const text = `tensor.pad ${x.name} low[${top}, ${left}] high[${bottom}, ${right}] ${region} {${kernel.tag("pad", "pp")}}`;
  return kernel.define(
    shape,
    ([i = 0, j = 0]) =>
      i < top || j < left || i >= top + rows || j >= left + columns ? -3 : elementOf(x, [i - top, j - left]),
    `${text} : ${typeOf(x)} to ${typeOf(shape)}`,
  );
}

/** Packs the matrix and unpacks it again. @type {Link} */
function repacked(kernel, x) {
  const { random } = kernel;
  const outer = random.shuffled([0, 1]);
  const inner = random.shuffled([0, 1]).slice(random.between(0, 1));
  const tiles = inner.map(() => random.between(1, 4));
  const counts = outer.map((at) => Math.ceil((x.shape[at] ?? 0) / (tiles[inner.indexOf(at)] ?? 1)));
  const isDynamic = [...outer.map((at) => x.isDynamic[at] ?? false), ...tiles.map(() => false)];
  const layout = `outer_dims_perm = [${outer}] inner_dims_pos = [${inner}] inner_tiles = [${tiles}]`;
  const dest = kernel.empty({ shape: [...counts, ...tiles], isDynamic });
  const pack = `linalg.pack ${x.name} padding_value(%filler : i32) ${layout} into ${dest.name}`;
  const packed = kernel.define(
    dest,
    () => 0,
    `${pack} {${kernel.tag("pack", "pp")}} : ${typeOf(x)} -> ${typeOf(dest)}`,
  );
  const unpack = `linalg.unpack ${packed.name} ${layout} into ${kernel.empty(x).name} {${kernel.tag("unpack", "pp")}}`;
  return kernel.define(x, (point) => elementOf(x, point), `${unpack} : ${typeOf(dest)} -> ${typeOf(x)}`);
}

/**
 * The first matrix of a chain, from a 2-D convolution with channels.
 * @param {Kernel} kernel
 */
export function convolved(kernel) {
  const sizes = [2, 3, 3, 2, 2, 3, 2].map((most) => kernel.random.between(1, most));
  const [n = 1, h = 1, w = 1, f = 1, kh = 1, kw = 1, c = 1] = sizes;
  const [stride, dilation] = [kernel.random.between(1, 2), kernel.random.between(1, 2)];
  const reach = (/** @type {number} */ size, /** @type {number} */ taps) =>
    (size - 1) * stride + (taps - 1) * dilation + 1;
  const image = kernel.argument(kernel.shaped([n, reach(h, kh), reach(w, kw), c]));
  const isFiltersLast = kernel.random.oneIn(2);
  const filter = kernel.argument(kernel.shaped(isFiltersLast ? [kh, kw, c, f] : [f, kh, kw, c]));
  const attributes = `strides = dense<${stride}> : tensor<2xi64>, dilations = dense<${dilation}> : tensor<2xi64>, `;
  const result = kernel.structured(
    { name: `conv_2d_nhwc_${isFiltersLast ? "hwcf" : "fhwc"}`, attributes, sizes, kinds: "pppprrr" },
    [
      [image, [...loops(0), slid(1, stride, 4, dilation), slid(2, stride, 5, dilation), ...loops(6)]],
      [filter, isFiltersLast ? loops(4, 5, 6, 3) : loops(3, 4, 5, 6)],
      [kernel.init(kernel.shaped([n, h, w, f])), loops(0, 1, 2, 3)],
    ],
    multiplyAdd,
  );
  const isDynamic = [0, 2].map((first) => result.isDynamic.slice(first, first + 2).includes(true));
  const shape = { shape: [n * h, w * f], isDynamic };
  const text = `tensor.collapse_shape ${result.name} [[0, 1], [2, 3]] : ${typeOf(result)} into ${typeOf(shape)}`;
  return kernel.define(shape, ([i = 0, j = 0]) => result.data[i * w * f + j] ?? 0, text);
}

export const LINKS = [product, product, biased, updated, centered, centered, filtered, gathered, padded, repacked];
