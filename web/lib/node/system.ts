// Node's streams and files, as `passlab-opt` uses them. All is synchronous, since the tool is.

import * as fs from "node:fs";
import { dirname, join } from "node:path";

const [STDIN, STDOUT, STDERR] = [0, 1, 2];
const CHUNK_BYTES = 1 << 16;

/** A pipe or a terminal may have been left non-blocking by another process. */
function whenReady(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

function writeAll(stream: number, text: string): void {
  const bytes = Buffer.from(text);
  for (let written = 0; written < bytes.length;) written += whenReady(() => fs.writeSync(stream, bytes, written));
}

export const system = {
  readStdin(): Uint8Array {
    const chunks = [];
    for (;;) {
      const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
      const length = whenReady(() => fs.readSync(STDIN, chunk));
      if (length === 0) return Buffer.concat(chunks);
      chunks.push(chunk.subarray(0, length));
    }
  },

  readFile: (path: string): Uint8Array => fs.readFileSync(path),
  writeStdout: (text: string): void => writeAll(STDOUT, text),
  writeStderr: (text: string): void => writeAll(STDERR, text),
  createDirectory: (path: string): void => void fs.mkdirSync(path, { recursive: true }),

  /** Writes beside `path` and renames, so that a failure leaves the old file whole. */
  writeFile(path: string, text: string): void {
    const existing = fs.lstatSync(path, { throwIfNoEntry: false });
    // Renaming would put a plain file in place of the link, device or pipe.
    if (existing && !existing.isFile()) return fs.writeFileSync(path, text);
    const draft = join(dirname(path), `.passlab-${process.pid}.tmp`);
    try {
      fs.writeFileSync(draft, text, { flag: "wx", mode: existing?.mode });
      fs.renameSync(draft, path);
    } finally {
      fs.rmSync(draft, { force: true });
    }
  },
};
