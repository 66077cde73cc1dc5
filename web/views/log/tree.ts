// Turns what `--mlir-print-ir-tree-dir` wrote, as a folder or a zip, into one log.
//
// A file is named `2_5_cse.mlir`: the counts of the passes so far on each op around its own, and then on that one.

import { Unzip, UnzipInflate } from "fflate";
import { pacer } from "../../lib/engine/pacer.js";
import { checkFileSize } from "../text/decode";

const DUMP = /(?:^|\/)((?:\d+_)+)([^/]*)\.mlir$/;
const CHUNK_BYTES = 1 << 14;
const NO_DUMPS = "it has no dumps such as 0_cse.mlir, which --mlir-print-ir-tree-dir writes";

/** `files` are by path. */
export async function logOfFolder(files: Map<string, Blob>): Promise<string> {
  const dumps = [...files].filter(([path]) => isDump(path));
  checkFileSize(dumps.reduce((sum, [, file]) => sum + file.size, 0));
  const texts = new Map<string, string>();
  for (const [path, file] of dumps) texts.set(path, await file.text());
  return logOfTree(texts);
}

export async function logOfZip(zip: Blob): Promise<string> {
  const pace = pacer();
  const texts = new Map<string, string>();
  let size = 0;
  let unfinished = 0;
  const unzip = new Unzip((file) => {
    if (!isDump(file.name)) return;
    const decoder = new TextDecoder();
    unfinished++;
    file.ondata = (error, bytes, isLast) => {
      if (error) throw error;
      checkFileSize((size += bytes.length));
      texts.set(file.name, (texts.get(file.name) ?? "") + decoder.decode(bytes, { stream: !isLast }));
      if (isLast) unfinished--;
    };
    file.start();
  });
  unzip.register(UnzipInflate);
  const bytes = new Uint8Array(await zip.arrayBuffer());
  for (let at = 0; at < bytes.length; at += CHUNK_BYTES) {
    unzip.push(bytes.subarray(at, at + CHUNK_BYTES), at + CHUNK_BYTES >= bytes.length);
    await pace();
  }
  if (unfinished > 0) throw new Error("the zip is cut short");
  return logOfTree(texts);
}

const isDump = (path: string) => DUMP.test(path);

export function logOfTree(texts: Map<string, string>): string {
  const dumps = [...texts].filter(([path]) => isDump(path)).map(([path, text]) => ({ path, text, rank: rankOf(path) }));
  if (dumps.length === 0) throw new Error(NO_DUMPS);
  dumps.sort((a, b) => (a.rank < b.rank ? -1 : Number(a.rank > b.rank)));
  const headerFor = (path: string) => `// -----// IR Dump After ${DUMP.exec(path)?.[2]} //----- //\n`;
  return dumps
    .map(({ path, text }) => (text.slice(0, 200).includes("IR Dump ") ? text : headerFor(path) + text))
    .join("\n");
}

/** Sorts by each op's folder and then its count, from the outermost op in. */
function rankOf(path: string): string {
  const folders = path.split("/").slice(0, -1);
  const counts = DUMP.exec(path)?.[1]?.match(/\d+/g) ?? [];
  // The outermost op's folder is the same for all, and may have been left out.
  const folderAt = (level: number) => (level > 0 ? (folders.at(level - counts.length) ?? "") : "");
  return counts.map((count, level) => `${folderAt(level)}\0${count.padStart(12, "0")}`).join("\0");
}
