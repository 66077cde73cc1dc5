// A tree of texts as a zip file. It brings in fflate, and so is loaded on demand.

import { strToU8, Zip, ZipDeflate } from "fflate";
import { pacer } from "../../lib/engine/pacer.js";

const CHUNK_BYTES = 1 << 17;

export async function toZip(files: Map<string, string>): Promise<Blob> {
  const pace = pacer();
  const parts: BlobPart[] = [];
  const zip = new Zip((error, part) => {
    if (error) throw error;
    parts.push(part as Uint8Array<ArrayBuffer>);
  });
  for (const [path, text] of files) {
    const file = new ZipDeflate(confined(path));
    zip.add(file);
    const bytes = strToU8(text);
    for (let at = 0; at === 0 || at < bytes.length; at += CHUNK_BYTES) {
      file.push(bytes.subarray(at, at + CHUNK_BYTES), at + CHUNK_BYTES >= bytes.length);
      await pace();
    }
  }
  zip.end();
  return new Blob(parts);
}

/** Paths hold symbol names, and no name may lead out of the folder that the zip is unpacked in. */
function confined(path: string): string {
  return path
    .split("/")
    .map((part) => (/^\.*$/.test(part) ? "_" : part.replace(/[\\:]/g, "_")))
    .join("/");
}
