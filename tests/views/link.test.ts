import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { expect, test } from "vitest";
import { decodeLink, EMPTY_WORKSPACE, encodeLink } from "../../web/views/link";

const linkOf = (json: string | Buffer) => `v1.${deflateSync(json).toString("base64url")}`;

test("a link gives back the workspace, whatever characters it holds", async () => {
  const workspace = {
    source: '// é 😀 "\\\n'.repeat(9000),
    pipeline: "cse",
    rival: "!cse",
    script: "1 < 2",
    allowUnregistered: false,
  };
  const link = await encodeLink(workspace);
  expect(link).toMatch(/^v1\.[\w-]{1,2000}$/);
  expect(await decodeLink(link)).toEqual(workspace);
});

test("a link of version 1 still opens", async () => {
  const link = readFileSync(new URL("../fixtures/link-v1.txt", import.meta.url), "utf8").trim();
  expect(await decodeLink(link)).toEqual({
    source: "func.func @kept(%a: i32) -> i32 {\n  %b = arith.andi %a, %a : i32\n  return %b : i32\n}\n",
    pipeline: "builtin.module(canonicalize, !cse)",
    rival: "builtin.module(cse)",
    script: "",
    allowUnregistered: false,
  });
});

test("fields that a link lacks get their defaults, and unknown ones are dropped", async () => {
  expect(await decodeLink(linkOf('{"source":"x","extra":1}'))).toEqual({ ...EMPTY_WORKSPACE, source: "x" });
});

test("a link that is cut short anywhere says so", async () => {
  const link = await encodeLink({ ...EMPTY_WORKSPACE, source: "module {}" });
  for (let end = 3; end < link.length; end++) await expect(decodeLink(link.slice(0, end))).rejects.toThrow("cut short");
});

test.each(['{"source":1}', "null", "[", '{"script":{}}'])("a link that holds %s is damaged", async (json) => {
  await expect(decodeLink(linkOf(json))).rejects.toThrow("damaged");
});

test("a link of a later version is named as such", async () => {
  await expect(decodeLink("v2.abc")).rejects.toThrow("newer version");
});

test("a link that inflates without end is refused at the limit", async () => {
  await expect(decodeLink(linkOf(Buffer.alloc(140 << 20, " ")))).rejects.toThrow("more than 128 MB");
});
