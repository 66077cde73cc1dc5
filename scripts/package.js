// Writes the npm package's files to package/: the library as plain modules with types, and the embed as a bundle.

import { chmodSync, cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { nodeTool, root, run } from "./command.js";
import { buildWasm, requestedProfile, wasmFolder } from "./wasm.js";

const output = join(root, "package");
const embed = join(root, "web", "embed", "embed.ts");

// npm runs this as `prepare`: to pack, to install from a git URL, but also after an install in the checkout itself.
const installsInPlace = ["install", "ci"].includes(process.env.npm_command ?? "");
if (installsInPlace && join(process.env.INIT_CWD ?? "", "/") === root) process.exit(0);

buildWasm(requestedProfile());
rmSync(output, { recursive: true, force: true });
run(nodeTool("typescript/bin/tsc", "--project", "tsconfig.package.json"));
cpSync(wasmFolder, join(output, "lib", "wasm"), { recursive: true, filter: (file) => !file.endsWith(".built-from") });
chmodSync(join(output, "lib", "node", "passlab-opt.js"), 0o755);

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
    modulePreload: false,
    rolldownOptions: {
      input: embed,
      external: ["passlab/engine"],
      preserveEntrySignatures: "allow-extension",
      output: {
        entryFileNames: "embed.js",
        chunkFileNames: "[name].js",
        paths: { "passlab/engine": "../lib/engine.js" },
      },
    },
  },
});
const types = typescript.transpileDeclaration(readFileSync(embed, "utf8"), {});
writeFileSync(join(output, "embed", "embed.d.ts"), types.outputText);
