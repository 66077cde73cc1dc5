// Adds the manual to the site, under manual/, in a build and on the development server.

import { join, relative } from "node:path";
import { pathToFileURL } from "node:url";
import { normalizePath, type Plugin } from "vite";
import type { Registry } from "../lib/types.js";
import type { OpDetails } from "../lib/wasm/types.js";
import { renderManual, searchEntries, type Asset, type Contents } from "./pages.js";

const INDEX = "virtual:manual-index";

/** `root` is the project's, and `site` is Vite's. */
export function manual(root: string, site: string): Plugin {
  /** The pages of a build, by the ids that Vite knows them by. */
  let inputs = new Map<string, string>();
  let loading: Promise<Contents> | undefined;
  const contents = () => (loading ??= loadContents(root));
  const inBuild: Asset = (path) => normalizePath(relative(join(site, "manual"), join(root, path)));
  const onServer: Asset = (path) => normalizePath(join("/@fs", root, path));
  return {
    name: "passlab:manual",
    enforce: "pre",
    async buildStart() {
      if (this.environment.mode !== "build") return;
      const pages = [...renderManual(root, await contents(), inBuild)];
      inputs = new Map(pages.map(([file, html]) => [normalizePath(join(site, "manual", file)), html]));
      for (const id of inputs.keys()) this.emitFile({ type: "chunk", id });
    },
    resolveId: (id) => (id === INDEX || inputs.has(id) ? id : undefined),
    async load(id) {
      if (id === INDEX) return `export const entries = ${JSON.stringify(searchEntries(root, await contents()))};`;
      return inputs.get(id);
    },
    configureServer(server) {
      server.middlewares.use("/manual", async ({ url = "/" }, response, next) => {
        const file = url.slice(1).replace(/\?.*/, "") || "index.html";
        try {
          const html = renderManual(root, await contents(), onServer).get(file);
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

async function loadContents(root: string): Promise<Contents> {
  const read = async (file: string): Promise<unknown> =>
    JSON.parse((await import(pathToFileURL(join(root, "web/lib/wasm", file)).href)).json);
  return { registry: (await read("registry.js")) as Registry, ops: (await read("reference.js")) as OpDetails[] };
}
