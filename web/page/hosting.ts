// What the site needs of its host, built into it, so that a host that sets no headers will do.

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import type { Plugin } from "vite";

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

/** It adds the headers that threads need, after one reload. Only the playground installs it, never an embed. */
const SERVICE_WORKER = "coi-serviceworker.js";

export function hosting(): Plugin {
  return {
    name: "passlab:hosting",
    transformIndexHtml(html, { path, server }) {
      // The development server injects its styles.
      const policy = CONTENT_SECURITY_POLICY + (server ? " 'unsafe-inline'" : "");
      const tags = [`<meta http-equiv="Content-Security-Policy" content="${policy}" />`];
      if (!server && path === "/index.html") tags.push(`<script defer src="./${SERVICE_WORKER}"></script>`);
      return html.replace(/<meta charset.*/, (charset) => [charset, ...tags].join("\n    "));
    },
    generateBundle() {
      const script = new URL(`../../node_modules/coi-serviceworker/${SERVICE_WORKER}`, import.meta.url);
      this.emitFile({ type: "asset", fileName: SERVICE_WORKER, source: readFileSync(fileURLToPath(script)) });
    },
  };
}
