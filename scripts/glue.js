// Changes to the JavaScript that wasm-bindgen writes.

import { readFileSync, writeFileSync } from "node:fs";
import { fail } from "./command.js";

/** @param {string} file */
export function adaptGlue(file) {
  let glue = readFileSync(file, "utf8");
  /** @type {(old: RegExp, now: string) => void} */
  const replace = (old, now) => {
    if (!old.test(glue)) fail(`wasm-bindgen's glue no longer has ${old}, which scripts/glue.js replaces.`);
    glue = glue.replace(old, now);
  };
  // wasm-bindgen-rayon's script for starting workers runs either with a bundler or without one, and neither sets their
  // stack size nor reports their traps.
  replace(/\.\/snippets\/wasm-bindgen-rayon[^'"]*/, "../threads/pool.js");
  replace(
    /let offset = 0;(?=\s*for \(; offset < len)/,
    "let offset = len > 20000 ? copyAsciiBlocks(arg, mem, ptr) : 0;",
  );
  writeFileSync(file, `${glue}\n${copyAsciiBlocks}\n`);
}

/**
 * Runs in the glue, which by itself copies a string a character at a time. Gives how many characters it has copied.
 * No encoder writes to shared memory, and Chrome's is slow where it makes the array itself.
 * @param {string} text
 * @param {Uint8Array} memory
 * @param {number} address
 */
function copyAsciiBlocks(text, memory, address) {
  const [encoder, block] = [new TextEncoder(), new Uint8Array(16384)];
  let copied = 0;
  while (encoder.encodeInto(text.slice(copied, copied + block.length), block).read === block.length) {
    memory.set(block, address + copied);
    copied += block.length;
  }
  return copied;
}
