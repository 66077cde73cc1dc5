// Puts a module's functions in an order that compresses well.

import { appendFileSync, readFileSync } from "node:fs";
import { nodeTool, run } from "./command.js";

const [CUSTOM_SECTION, CODE_SECTION, FUNCTION_NAMES] = [0, 10, 1];
const HEADER_BYTES = 8;

/**
 * Functions that begin alike mostly go on alike, and brotli spends fewer bits on a match that is near. wasm-opt can
 * only sort by name, so each function is first named after its place.
 * @param {string} file A module with no names.
 */
export function orderFunctions(file) {
  const module = readFileSync(file);
  const imported = WebAssembly.Module.imports(new WebAssembly.Module(module)).filter(({ kind }) => kind === "function");
  const names = bodiesOf(module)
    .map((body, index) => ({ body, index: imported.length + index }))
    .sort((a, b) => Buffer.compare(a.body, b.body))
    .map(({ index }, place) => ({ index, name: `f${String(place).padStart(7, "0")}` }))
    .sort((a, b) => a.index - b.index);
  appendFileSync(file, nameSection(names));
  run(nodeTool("binaryen/bin/wasm-opt", "--reorder-functions-by-name", "--strip-debug", file, "-o", file));
}

/** @param {Buffer} module */
function bodiesOf(module) {
  let at = HEADER_BYTES;
  const readNumber = () => {
    for (let [value, scale] = [0, 1]; ; scale *= 128) {
      const byte = module.readUInt8(at++);
      value += (byte % 128) * scale;
      if (byte < 128) return value;
    }
  };
  const readSized = () => {
    const size = readNumber();
    at += size;
    return module.subarray(at - size, at);
  };
  while (module.readUInt8(at++) !== CODE_SECTION) readSized();
  readNumber();
  return Array.from({ length: readNumber() }, readSized);
}

/** @param {{ index: number, name: string }[]} names */
function nameSection(names) {
  const entries = names.flatMap(({ index, name }) => [...number(index), ...text(name)]);
  const subsection = [FUNCTION_NAMES].concat(sized(number(names.length).concat(entries)));
  return Buffer.from([CUSTOM_SECTION].concat(sized(text("name").concat(subsection))));
}

/**
 * As LEB128.
 * @param {number} value
 * @returns {number[]}
 */
const number = (value) => (value < 128 ? [value] : [128 + (value % 128), ...number(Math.floor(value / 128))]);

/** @param {number[]} bytes */
const sized = (bytes) => number(bytes.length).concat(bytes);

/** @param {string} name */
const text = (name) => sized([...Buffer.from(name)]);
