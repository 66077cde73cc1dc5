import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";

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
  build: { outDir: path("dist"), emptyOutDir: true, target: "es2022" },
  server: { headers },
  preview: { headers },
});
