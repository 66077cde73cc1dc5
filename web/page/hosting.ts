// What the site needs of its host, built into it, so that a host that sets no headers will do.

import { fileURLToPath } from "node:url";
import type { Plugin } from "vite";
import { SERVICE_WORKER } from "./isolation.js";

/**
 * Workers start from `blob:` addresses and so inherit this policy. That is what keeps a JS pass from
 * importing, and so reaching, anything beyond the site.
 */
export const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self' blob: 'wasm-unsafe-eval'",
  "worker-src 'self' blob:",
  "connect-src 'self'",
  "img-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "style-src 'self'",
].join("; ");

const source = (relative: string) => fileURLToPath(new URL(relative, import.meta.url));

const ENTRIES = new Map([
  ["/embed.js", source("../embed/embed.ts")],
  ["/engine.js", source("../lib/engine.ts")],
]);

export function hosting(): Plugin {
  return {
    name: "passlab:hosting",
    transformIndexHtml(html, { server }) {
      // The development server injects its styles.
      const policy = CONTENT_SECURITY_POLICY + (server ? " 'unsafe-inline'" : "");
      const tag = `<meta http-equiv="Content-Security-Policy" content="${policy}" />`;
      return html.replace(/<meta charset.*/, (charset) => `${charset}\n    ${tag}`);
    },
    config: (_, { command }) => ({
      // A build puts the embed's views in assets/.
      define: { "import.meta.env.PASSLAB_SITE": JSON.stringify(command === "build" ? "../" : "/") },
    }),
    buildStart() {
      if (this.environment.mode !== "build") return;
      this.emitFile({ type: "chunk", id: source("./service-worker.ts"), fileName: SERVICE_WORKER });
    },
    // The development server has the entries that other sites load by name, too.
    resolveId: (id) => ENTRIES.get(id),
  };
}
