// Adds the manual to the site, under manual/, in a build and on the development server.

import { basename, join, relative } from "node:path";
import { pathToFileURL } from "node:url";
import { normalizePath, type Plugin } from "vite";
import type { Registry } from "../lib/types.js";
import { manualFiles, renderManual, type Asset } from "./pages.js";

/** `root` is the project's, and `site` is Vite's. */
export function manual(root: string, site: string): Plugin {
  let inputs: string[] = [];
  let registry: Promise<Registry> | undefined;
  const render = async (file: string, asset: Asset) =>
    renderManual(root, await (registry ??= loadRegistry(root)), asset).get(file);
  const inBuild: Asset = (path) => normalizePath(relative(join(site, "manual"), join(root, path)));
  const onServer: Asset = (path) => normalizePath(join("/@fs", root, path));
  return {
    name: "passlab:manual",
    enforce: "pre",
    buildStart() {
      if (this.environment.mode !== "build") return;
      inputs = manualFiles(root).map((file) => normalizePath(join(site, "manual", file)));
      for (const id of inputs) this.emitFile({ type: "chunk", id });
    },
    resolveId: (id) => (inputs.includes(id) ? id : undefined),
    load: (id) => (inputs.includes(id) ? render(basename(id), inBuild) : undefined),
    configureServer(server) {
      server.middlewares.use("/manual", async ({ url = "/" }, response, next) => {
        const file = url.slice(1).replace(/\?.*/, "") || "index.html";
        try {
          const html = await render(file, onServer);
          if (!html) return next();
          const page = await server.transformIndexHtml(`/manual/${file}`, html);
          response.writeHead(200, { ...server.config.server.headers, "Content-Type": "text/html" }).end(page);
        } catch (error) {
          next(error);
        }
      });
    },
  };
}

async function loadRegistry(root: string): Promise<Registry> {
  const { json } = await import(pathToFileURL(join(root, "web/lib/wasm/registry.js")).href);
  return JSON.parse(json) as Registry;
}
