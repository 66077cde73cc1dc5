// The types that the build generates from Rust leave nothing open.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import { wasmFolder } from "../../scripts/wasm.js";

/** wasm-bindgen and wasm-bindgen-rayon declare these, and only runtime.ts calls them. */
const FOREIGN = /^export (interface InitOutput|function initThreadPool)\b/;

test("no binding takes or gives `any`", () => {
  const text = readFileSync(join(wasmFolder, "passlab.d.ts"), "utf8");
  const file = ts.createSourceFile("passlab.d.ts", text, ts.ScriptTarget.Latest, true);
  const open = (node: ts.Node): string[] =>
    node.kind === ts.SyntaxKind.AnyKeyword ? [node.parent.getText()] : node.getChildren().flatMap(open);
  const own = file.statements.filter((statement) => !FOREIGN.test(statement.getText()));
  expect(own.length).toBeGreaterThan(50);
  expect(own.flatMap(open)).toEqual([]);
});
