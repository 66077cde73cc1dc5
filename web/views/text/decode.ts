// Turns a file that the user opened into text.

import { pacer } from "../../lib/engine/pacer.js";

const MAX_FILE_BYTES = 128 << 20;
const CHUNK_BYTES = 1 << 21;

export function checkFileSize(bytes: number): void {
  if (bytes > MAX_FILE_BYTES) throw new Error(`it is larger than ${MAX_FILE_BYTES >> 20} MB`);
}

/** It decodes in chunks, so that a long file does not hold up the page. */
export async function readTextFile(file: Blob): Promise<string> {
  checkFileSize(file.size);
  const pace = pacer();
  const parts: string[] = [];
  let decoder: TextDecoder | undefined;
  for (let at = 0; at < file.size; at += CHUNK_BYTES) {
    const bytes = new Uint8Array(await file.slice(at, at + CHUNK_BYTES).arrayBuffer());
    decoder ??= new TextDecoder(encodingOf(bytes));
    const part = decoder.decode(bytes, { stream: at + CHUNK_BYTES < file.size });
    if (at === 0 && part.startsWith("ML\ufffdR")) {
      throw new Error("it is MLIR bytecode; run it through mlir-opt once to get text");
    }
    if (part.includes("\0")) throw new Error("it is not a text file");
    parts.push(part);
  }
  const text = parts.join("");
  await pace();
  return text;
}

/** PowerShell writes UTF-16, with a byte order mark. */
function encodingOf([first, second]: Uint8Array): string {
  if (first === 0xff && second === 0xfe) return "utf-16le";
  return first === 0xfe && second === 0xff ? "utf-16be" : "utf-8";
}
