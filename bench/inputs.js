// The benchmark's inputs. Each is a function of a size, and the same size always gives the same text.

import { createHash } from "node:crypto";

export const OPTIMIZE = "builtin.module(func.func(canonicalize,cse,loop-invariant-code-motion,canonicalize))";

const OPERATORS = ["addi", "addi", "subi", "muli", "xori", "xori", "andi", "ori", "minsi", "maxui"];
const LITERALS = [0, 1, 1, 2, 4, 5, 16, 100, -1, 65535];

/**
 * @template T
 * @param {number} count
 * @param {(index: number) => T} make
 */
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** Writes a function as a front end would, with no care for repeats, constant operands or invariant code. */
class FunctionWriter {
  /** @type {string[]} */
  lines = [];
  depth = 1;

  /** @param {number} seed */
  constructor(seed) {
    this.state = seed + 1;
  }

  /**
   * @template T
   * @param {T[]} choices
   */
  choose(choices) {
    this.state = (this.state * 48271) % 2147483647;
    return /** @type {T} */ (choices[this.state % choices.length]);
  }

  /** @param {string} text */
  line(text) {
    this.lines.push("  ".repeat(this.depth) + text);
  }

  /** @param {string} op */
  value(op) {
    const name = `%t${this.lines.length}`;
    this.line(`${name} = ${op}`);
    return name;
  }

  /**
   * Statements up to `lines` more lines, and a value that depends on most of them.
   * @param {string[]} visible
   * @param {number} lines
   */
  statements(visible, lines) {
    const end = this.lines.length + lines;
    let total = this.choose(visible);
    while (this.lines.length < end) {
      const fresh = this.statement(visible);
      visible = [...visible.slice(-6), fresh];
      if (this.choose([true, false]))
        total = this.value(`arith.${this.choose(["addi", "xori"])} ${total}, ${fresh} : i32`);
    }
    return total;
  }

  /**
   * @param {string[]} visible
   * @param {string} closer
   */
  region(visible, closer) {
    this.depth++;
    this.line(`scf.yield ${this.statements(visible, 5)} : i32`);
    this.depth--;
    this.line(closer);
  }

  /**
   * @param {string[]} visible
   * @returns {string}
   */
  statement(visible) {
    const [x, y] = [this.choose(visible), this.choose(visible)];
    const binary = (/** @type {string} */ right) => `arith.${this.choose(OPERATORS)} ${x}, ${right} : i32`;
    const test = () => this.value(`arith.cmpi ${this.choose(["eq", "slt", "ugt", "sge"])}, ${x}, ${y} : i32`);
    const kind = this.choose(times(this.depth < 3 ? 30 : 28, (n) => n));
    if (kind < 10) return this.value(binary(y));
    if (kind < 18) return this.value(binary(this.value(`arith.constant ${this.choose(LITERALS)} : i32`)));
    if (kind < 22) {
      const repeated = binary(y);
      return this.value(`arith.muli ${this.value(repeated)}, ${this.value(repeated)} : i32`);
    }
    if (kind < 25) return this.value(`arith.select ${test()}, ${y}, ${this.choose(visible)} : i32`);
    if (kind < 26) return this.value(`arith.trunci ${this.value(`arith.extui ${x} : i32 to i64`)} : i64 to i32`);
    if (kind < 28) {
      this.line(`memref.store ${x}, %local[] : memref<i32>`);
      return this.value("memref.load %local[] : memref<i32>");
    }
    if (kind < 29) {
      const result = this.value(`scf.if ${test()} -> i32 {`);
      this.region(visible, "} else {");
      this.region(visible, "}");
      return result;
    }
    const [from, to, step] = [0, this.choose([1, 8, 64]), 1].map((n) => this.value(`arith.constant ${n} : index`));
    const [index, carried] = [`%i${this.lines.length}`, `%c${this.lines.length}`];
    const result = this.value(`scf.for ${index} = ${from} to ${to} step ${step} iter_args(${carried} = ${x}) -> i32 {`);
    this.region([...visible, carried], "}");
    return result;
  }
}

/**
 * @param {string} name
 * @param {string[]} lines
 */
const func = (name, lines) => `func.func @${name}(%x: i32, %y: i32) -> i32 {\n${lines.join("\n")}\n}\n`;

/**
 * @param {number} functions
 * @param {number} ops in each
 */
function program(functions, ops) {
  const write = (/** @type {number} */ index) => {
    const writer = new FunctionWriter(index * 7919);
    writer.line("%local = memref.alloca() : memref<i32>");
    writer.line(`return ${writer.statements(["%x", "%y"], ops)} : i32`);
    return func(`f${index}`, writer.lines);
  };
  return times(functions, write).join("");
}

/** @param {number} count */
function chain(count) {
  const link = (/** @type {number} */ n) =>
    `  %k${n} = arith.constant ${n % 97} : i32\n  %s${n + 1} = arith.addi %s${n}, %k${n} : i32`;
  return func("chain", ["  %s0 = arith.muli %x, %y : i32", ...times(count, link), `  return %s${count} : i32`]);
}

/** @param {number} count */
function blocks(count) {
  const block = (/** @type {number} */ n) => {
    const next = `^b${n + 1}(%m${n} : i32)`;
    const test = `%t${n} = arith.cmpi slt, %m${n}, %x : i32`;
    const branch = n % 2 ? `cf.br ${next}` : `${test}\n  cf.cond_br %t${n}, ${next}, ^b${count}(%a${n} : i32)`;
    return `^b${n}(%a${n}: i32):\n  %m${n} = arith.muli %a${n}, %y : i32\n  ${branch}`;
  };
  return func("blocks", ["  cf.br ^b0(%x : i32)", ...times(count, block), `^b${count}(%r: i32):\n  return %r : i32`]);
}

/** @param {number} count */
function callers(count) {
  const body = ["  %r = call @callee(%y, %x) : (i32, i32) -> i32", "  return %r : i32"];
  return func("callee", ["  return %x : i32"]) + times(count, (n) => func(`caller${n}`, body)).join("");
}

/**
 * A chain of layers, each with a megabyte of weights in hexadecimal.
 * @param {number} count
 */
function weights(count) {
  const type = "tensor<512x256xf32>";
  const layer = (/** @type {number} */ n) => {
    const bytes = createHash("shake128", { outputLength: 512 * 256 * 4 }).update(String(n));
    return `  %w${n} = arith.constant dense<"0x${bytes.digest("hex").toUpperCase()}"> : ${type}
  %x${n + 1} = linalg.mul ins(%x${n}, %w${n} : ${type}, ${type}) outs(%x${n} : ${type}) -> ${type}\n`;
  };
  return `func.func @layers(%x0: ${type}) -> ${type} {\n${times(count, layer).join("")}  return %x${count} : ${type}\n}\n`;
}

/**
 * Each takes a factor on its size.
 * @type {Record<"wide" | "long" | "small" | "chain" | "blocks" | "callers" | "weights", (scale: number) => string>}
 */
export const INPUTS = {
  wide: (scale) => program(1000 * scale, 100),
  long: (scale) => program(1, 100_000 * scale),
  small: (scale) => program(10 * scale, 100),
  chain: (scale) => chain(20_000 * scale),
  blocks: (scale) => blocks(10_000 * scale),
  callers: (scale) => callers(10_000 * scale),
  weights: (scale) => weights(100 * scale),
};

/**
 * A `main` that multiplies two square matrices of ones in `scf` loops, and returns one element of the product.
 * @param {number} size
 */
export function matmul(size) {
  const type = `memref<${size}x${size}xf32>`;
  const loop = (/** @type {string} */ counter, /** @type {string} */ body) =>
    `scf.for %${counter} = %c0 to %size step %c1 {\n${body}\n}`;
  const clear = `memref.store %one, %a[%i, %j] : ${type}\nmemref.store %zero, %c[%i, %j] : ${type}`;
  const accumulate = `%x = memref.load %a[%i, %k] : ${type}
    %y = memref.load %a[%k, %j] : ${type}
    %sum = memref.load %c[%i, %j] : ${type}
    %product = arith.mulf %x, %y : f32
    %next = arith.addf %sum, %product : f32
    memref.store %next, %c[%i, %j] : ${type}`;
  return `func.func @main() -> f32 {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %size = arith.constant ${size} : index
    %zero = arith.constant 0.0 : f32
    %one = arith.constant 1.0 : f32
    %a = memref.alloc() : ${type}
    %c = memref.alloc() : ${type}
    ${loop("i", loop("j", clear))}
    ${loop("i", loop("j", loop("k", accumulate)))}
    %first = memref.load %c[%c0, %c0] : ${type}
    memref.dealloc %a : ${type}
    memref.dealloc %c : ${type}
    return %first : f32
  }`;
}
