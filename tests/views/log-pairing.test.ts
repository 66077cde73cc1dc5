// The pairs that a log's diff infers from the text, against the identities that a run knows.

import { readdirSync, readFileSync } from "node:fs";
import { init } from "passlab";
import { expect, test, vi } from "vitest";
import { Service } from "../../web/lib/engine/service";
import { diffDumps } from "../../web/views/log/diff";
import { LABEL } from "../../web/views/log/ops";
import { pacer } from "../../web/lib/engine/pacer.js";

// It needs a worker's globals, and no run here has a script.
vi.mock("../../web/lib/engine/script", () => ({}));

const FOLDERS = ["arith", "affine", "scf", "cf", "memref", "tensor", "vector", "cse"];
const folder = new URL("../mlir/", import.meta.url);
const sources = readdirSync(folder, { recursive: true, encoding: "utf8" })
  .filter((path) => FOLDERS.includes(path.split(/[\\/]/)[0] ?? "") && path.endsWith(".mlir"))
  .map((path) => readFileSync(new URL(path, folder), "utf8"))
  .filter((text) => !text.includes("split-input-file"));

test.each(["cse", "canonicalize", "lower-affine"])("under %s", async (pass) => {
  await init({ threads: 1 });
  const service = new Service(() => {});
  let [kept, right] = [0, 0];
  for (const [id, source] of sources.entries()) {
    const { trace } = await service.run(id, {
      source,
      pipeline: `builtin.module(${pass})`,
      allowUnregisteredDialects: true,
    });
    if (!trace.succeeded) continue;
    const { before, after } = service.diff(id, "input", "output", {});
    if (before.text === after.text) continue;
    const diff = await diffDumps(before.text, after.text, pacer());
    const [olds = [], news = []] = [diff?.before, diff?.after].map((ir) =>
      ir?.ops.filter(({ name }) => name !== LABEL),
    );
    expect([olds.length, news.length]).toEqual([before.ids.length, after.ids.length]);
    news.forEach((op, index) => {
      const old = olds[before.ids.indexOf(after.ids[index] ?? -1)];
      if (old) kept++;
      if (old && diff?.pairing.earlier(op) === old) right++;
    });
  }
  expect(kept).toBeGreaterThan(20);
  expect(right / kept).toBeGreaterThan(0.95);
});
