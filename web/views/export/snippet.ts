// The HTML that embeds a run in another page.

import { escapeHtml } from "../text/html";

export function toSnippet(source: string, pipeline: string, script: URL): string {
  return [
    `<script type="module" src="${escapeHtml(script.href)}"></script>`,
    `<passlab-playground pipeline="${escapeHtml(pipeline.trim())}">`,
    `<pre>${escapeHtml(source.trimEnd())}</pre>`,
    "</passlab-playground>\n",
  ].join("\n");
}
