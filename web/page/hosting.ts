// What the site needs of its host, built into it, so that a host that sets no headers will do.

import { readFileSync } from "node:fs";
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

export function hosting(): Plugin {
  return {
    name: "passlab:hosting",
    transformIndexHtml(html, { server }) {
      // The development server injects its styles.
      const policy = CONTENT_SECURITY_POLICY + (server ? " 'unsafe-inline'" : "");
      const tag = `<meta http-equiv="Content-Security-Policy" content="${policy}" />`;
      return html.replace(/<meta charset.*/, (charset) => `${charset}\n    ${tag}`);
    },
    generateBundle() {
      const script = new URL(`../../node_modules/coi-serviceworker/${SERVICE_WORKER}`, import.meta.url);
      this.emitFile({ type: "asset", fileName: SERVICE_WORKER, source: readFileSync(fileURLToPath(script)) });
    },
  };
}
