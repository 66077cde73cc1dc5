// Asks the modules in web/lib/wasm what they hold, and writes the answers beside them.

import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import ts from "typescript";
import { MODULES, wasmFile, wasmFolder } from "./wasm.js";

/**
 * The glue imports the pool from TypeScript, which Node cannot load and nothing here needs.
 * @param {import("./wasm.js").ModuleName} name
 * @returns {Promise<typeof import("../web/lib/wasm/passlab.js")>}
 */
async function instantiate(name) {
  const source = readFileSync(join(wasmFolder, `${MODULES[name].stem}.js`), "utf8");
  const alone = source.replace(/^import .*threads\/pool\.js.*$/m, "function startWorkers() {}");
  const glue = await import(`data:text/javascript,${encodeURIComponent(alone)}`);
  glue.initSync({ module: readFileSync(wasmFile(name)) });
  return glue;
}

/**
 * An unchanged file is left alone, since a development server would reload the page.
 * @param {string} file
 * @param {string[]} lines
 */
function write(file, lines) {
  const path = join(wasmFolder, file);
  const text = ["// Written by scripts/manifest.js.", ...lines, ""].join("\n");
  if (!existsSync(path) || readFileSync(path, "utf8") !== text) writeFileSync(path, text);
}

/** @param {import("./wasm.js").ModuleName} name */
function fileEntry(name) {
  const file = wasmFile(name);
  return `{ url: new URL("./${basename(file)}", import.meta.url), bytes: ${statSync(file).size} }`;
}

const full = await instantiate("full");
const core = existsSync(wasmFile("core")) ? await instantiate("core") : undefined;

// crate/wasm/src/vocabulary.rs describes the lines.
const inCore = new Set(core?.vocabulary().split("\n"));
const absent = (core ? full.vocabulary().split("\n") : []).filter((line) => !inCore.has(line));
const named = absent.filter((line) => /^(dialect|pass) /.test(line)).flatMap((line) => line.split(" ").slice(1));

write("manifest.js", [
  `export const files = { full: ${fileEntry("full")}${core ? `, core: ${fileEntry("core")}` : ""} };`,
  `export const beyondCore = ${JSON.stringify(named)};`,
]);
write("manifest.d.ts", [
  "export interface WasmFile { url: URL; bytes: number }",
  "/** A quick build has no `core`. */",
  "export const files: { full: WasmFile; core?: WasmFile };",
  "/** The dialects and passes that only `full` has. */",
  "export const beyondCore: string[];",
]);

write("glue.js", [
  `export * as full from "./passlab.js";`,
  core ? `export * as core from "./core.js";` : "export const core = undefined;",
  `export const absentNames = ${JSON.stringify(absent.filter((line) => !line.startsWith("pattern ")).join("\n"))};`,
]);
write("glue.d.ts", [
  `import type * as bindings from "./passlab.js";`,
  `export type Bindings = Omit<typeof bindings, "runOpt" | "runRunner">;`,
  "export const full: Bindings;",
  "export const core: Bindings | undefined;",
  "/** The argument of `core.learnNames`. */",
  "export const absentNames: string;",
]);

// Apart from the bindings, so that a user's project can take these types without the DOM's.
const declarations = ts.createSourceFile(
  "",
  readFileSync(join(wasmFolder, "passlab.d.ts"), "utf8"),
  ts.ScriptTarget.Latest,
);
const isType = (/** @type {ts.Statement} */ statement) =>
  (ts.isInterfaceDeclaration(statement) || ts.isTypeAliasDeclaration(statement)) &&
  !/Host$|Init(In|Out)put$/.test(statement.name.text);
write(
  "types.d.ts",
  declarations.statements.filter(isType).map((statement) => statement.getFullText(declarations)),
);

write("registry.js", [`export const json = ${JSON.stringify(JSON.stringify(full.Registry.builtIn().describe()))};`]);
write("registry.d.ts", ["/** The `Registry` of `full`. */", "export const json: string;"]);

write("reference.js", [
  `export const json = ${JSON.stringify(JSON.stringify(full.Registry.builtIn().describeOps()))};`,
]);
write("reference.d.ts", ["/** The `OpDetails` of each op of `full`. */", "export const json: string;"]);
