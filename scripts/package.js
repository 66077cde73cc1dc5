// Writes the npm package's files to package/: the library as plain modules with types, and the embed as a bundle.

import { chmodSync, cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { nodeTool, root, run } from "./command.js";
import { linksClone, unlinkClone } from "./global-install.js";
import { buildWasm, requestedProfile, wasmFolder } from "./wasm.js";

const output = join(root, "package");
const embed = join(root, "web", "embed", "embed.ts");

// npm runs this as `prepare`: to pack, to install from a git URL, but also after an install in the checkout itself.
const installsInPlace = ["install", "ci"].includes(process.env.npm_command ?? "");
if (installsInPlace && join(process.env.INIT_CWD ?? "", "/") === root) process.exit(0);
// pnpm installs in its clone, which looks the same, and then runs `prepack` by name. `npm pack` needs no second build.
if (process.env.npm_lifecycle_event === "prepack" && !process.env.npm_command?.startsWith("run")) process.exit(0);
if (linksClone) process.exit(0);
unlinkClone();

// An install has no command line of ours to put `--quick` on.
buildWasm(process.env.PASSLAB_QUICK ? "quick" : requestedProfile());
rmSync(output, { recursive: true, force: true });
run(nodeTool("typescript/bin/tsc", "--project", "tsconfig.package.json"));
// Only the embed reads the op reference, and its bundle has that.
const isShipped = (/** @type {string} */ file) => !/\.built-from$|[\\/]reference\.(js|d\.ts)$/.test(file);
cpSync(wasmFolder, join(output, "lib", "wasm"), { recursive: true, filter: isShipped });
for (const tool of ["passlab-opt", "passlab-runner", "passlab-translate"])
  chmodSync(join(output, "lib", "node", `${tool}.js`), 0o755);

// The glue's types end with its loader's, which no user calls and which would need the DOM's types in a Node project.
for (const name of readdirSync(join(output, "lib", "wasm")).filter((name) => name.endsWith(".d.ts"))) {
  const file = join(output, "lib", "wasm", name);
  writeFileSync(file, readFileSync(file, "utf8").replace(/^export type InitInput .*/ms, ""));
}

// Imported only now, since `buildWasm` may have had to install them.
const { build } = await import("vite");
const { default: typescript } = await import("typescript");
await build({
  configFile: false,
  root,
  base: "./",
  logLevel: "warn",
  publicDir: false,
  // The package comes with no playground for an embed to link to.
  define: { "import.meta.env.PASSLAB_SITE": "undefined" },
  build: {
    outDir: join(output, "embed"),
    emptyOutDir: false,
    target: "es2022",
    cssTarget: ["chrome123", "firefox120", "safari17.5"],
    // A library has none of Vite's own loading code, which other bundlers cannot follow.
    lib: { entry: embed, formats: ["es"] },
    rolldownOptions: {
      external: ["passlab/engine"],
      preserveEntrySignatures: "allow-extension",
      output: {
        minify: true,
        entryFileNames: "embed.js",
        chunkFileNames: "[name].js",
        paths: { "passlab/engine": "../lib/engine.js" },
      },
    },
  },
});
const types = typescript.transpileDeclaration(readFileSync(embed, "utf8"), {});
// A server's code may import the embed too. This merges with the DOM's type where there is one.
const withoutDom = "declare global {\n    interface HTMLElement {}\n}\n";
writeFileSync(join(output, "embed", "embed.d.ts"), types.outputText + withoutDom);
