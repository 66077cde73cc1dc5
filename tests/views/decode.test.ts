import { expect, test } from "vitest";
import { readTextFile } from "../../web/views/text/decode";

const read = (bytes: Buffer) => readTextFile(new Blob([new Uint8Array(bytes)]));

test("a long file keeps the characters that a chunk's end divides, in each encoding", async () => {
  const text = "a€😀".repeat(600_000);
  const wide = Buffer.from(`\ufeff${text}`, "utf16le");
  for (const bytes of [Buffer.from(text), Buffer.from(`\ufeff${text}`), wide, Buffer.from(wide).swap16()]) {
    expect((await read(bytes)) === text).toBe(true);
  }
});

test("bytecode and other binary files are refused", async () => {
  await expect(read(Buffer.from([0x4d, 0x4c, 0xef, 0x52, 0]))).rejects.toThrow("bytecode");
  await expect(read(Buffer.from("a\0b"))).rejects.toThrow("not a text file");
});
