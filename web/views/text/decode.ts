// Turns the bytes of a file that the user opened into text.

const MAX_FILE_BYTES = 128 << 20;
const BYTECODE_MAGIC = [0x4d, 0x4c, 0xef, 0x52];

const startsWith = (bytes: Uint8Array, prefix: number[]) => prefix.every((byte, index) => bytes[index] === byte);

export async function readTextFile(file: Blob): Promise<string> {
  if (file.size > MAX_FILE_BYTES) throw new Error(`it is larger than ${MAX_FILE_BYTES >> 20} MB`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (startsWith(bytes, BYTECODE_MAGIC)) {
    throw new Error("it is MLIR bytecode; run it through mlir-opt once to get text");
  }
  const text = new TextDecoder(encodingOf(bytes)).decode(bytes);
  if (text.includes("\0")) throw new Error("it is not a text file");
  return text.replace(/\r\n?/g, "\n");
}

/** PowerShell redirects write UTF-16 with a byte order mark. */
function encodingOf(bytes: Uint8Array): string {
  if (startsWith(bytes, [0xff, 0xfe])) return "utf-16le";
  if (startsWith(bytes, [0xfe, 0xff])) return "utf-16be";
  return "utf-8";
}
