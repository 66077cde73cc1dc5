// The HTML that embeds a run in another page.

import { portablePipeline } from "./command";

export function escapeHtml(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;").replaceAll('"', "&quot;");
}

export function toSnippet(source: string, pipeline: string, script: URL): string {
  return [
    `<script type="module" src="${escapeHtml(script.href)}"></script>`,
    `<passlab-playground pipeline="${escapeHtml(portablePipeline(pipeline))}">`,
    `<pre>${escapeHtml(source.trimEnd())}</pre>`,
    "</passlab-playground>\n",
  ].join("\n");
}
