import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";
import { manual } from "./web/manual/plugin.js";
import { hosting } from "./web/page/hosting.js";

const path = (relative: string) => fileURLToPath(new URL(relative, import.meta.url));

/** Shared memory, and so threads, need a cross-origin isolated page. */
const headers = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
};

export const alias = {
  "passlab/engine": path("web/lib/engine.ts"),
  passlab: path("web/lib/index.ts"),
};

export default defineConfig({
  root: path("web/page"),
  base: "./",
  resolve: { alias },
  worker: { format: "es" },
  plugins: [manual(path("."), path("web/page")), hosting()],
  build: {
    outDir: path("dist"),
    emptyOutDir: true,
    target: "es2022",
    // Lowered, `light-dark()` would need variables on the root element, which an embed does not own.
    cssTarget: ["chrome123", "firefox120", "safari17.5"],
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    rolldownOptions: {
      input: { index: path("web/page/index.html"), embed: path("web/embed/embed.ts"), engine: alias["passlab/engine"] },
      preserveEntrySignatures: "allow-extension",
      // Other sites load the embed and the engine by name.
      output: { entryFileNames: ({ name }) => (name === "index" ? "assets/[name]-[hash].js" : "[name].js") },
    },
  },
  server: { headers },
  preview: { headers },
});
