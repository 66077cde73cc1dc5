// The op reference: a list of all ops, and a page for each dialect.

import type { OpDetails } from "../lib/wasm/types.js";
import { escapeHtml } from "../views/text/html.js";
import { factsOf, syntaxOf } from "../views/text/op-facts.js";
import { codeBlock, type Article } from "./markdown.js";

export const OP_LIST = "op-reference.html";

const INTRODUCTION = `Each op's page has its syntax, its parts, its traits, the folds and patterns that \`canonicalize\`
tries on it, and an example. Resting the pointer on an op in the editor shows the same. A pipeline can be nested under an
op that is marked as an anchor.`;

const NOTATION = `Syntax is in MLIR's notation for formats. A word between backquotes stands for itself, $name for an
operand, a property or a region, and attr-dict for any other attributes. A group that ends in ? is there if its part
with a ^ is.`;

const dialectOf = ({ name }: OpDetails) => name.slice(0, name.indexOf("."));
export const fileOfDialect = (dialect: string) => `ops-${dialect}.html`;

/** The ops of each dialect, both in the order of their names. */
export function byDialect(ops: OpDetails[]): Map<string, OpDetails[]> {
  const sorted = ops.toSorted((a, b) => a.name.localeCompare(b.name, "en"));
  const dialects = [...new Set(sorted.map(dialectOf))];
  return new Map(dialects.map((dialect) => [dialect, sorted.filter((op) => dialectOf(op) === dialect)]));
}

export function opList(dialects: Map<string, OpDetails[]>): Article {
  const row = (op: OpDetails) => {
    const link = `<a href="${fileOfDialect(dialectOf(op))}#${op.name}"><code>${op.name}</code></a>`;
    const mark = op.traits.includes("IsolatedFromAbove") ? " (anchor)" : "";
    return `<tr><td>${link}${mark}</td><td>${inline(op.description)}</td></tr>\n`;
  };
  const tables = [...dialects].map(
    ([dialect, ops]) =>
      `<h2 id="${dialect}">${dialect}</h2>\n<table tabindex="0"><thead><tr><th>Op</th><th>Meaning</th></tr></thead>` +
      `<tbody>${ops.map(row).join("")}</tbody></table>\n`,
  );
  return {
    title: "Op reference",
    html: `<h1 id="op-reference">Op reference</h1>\n<p>${inline(INTRODUCTION)}</p>\n${tables.join("")}`,
    sections: [...dialects.keys()].map((dialect) => ({ id: dialect, title: dialect })),
  };
}

export function dialectPage(dialect: string, ops: OpDetails[], examples: Map<string, string>): Article {
  const title = `The ${dialect} dialect`;
  const sections = ops.map((op) => opSection(op, examples.get(op.name)));
  return {
    title,
    html: `<h1 id="${dialect}">${title}</h1>\n<p>${NOTATION}</p>\n${sections.join("")}`,
    sections: ops.map(({ name }) => ({ id: name, title: name })),
  };
}

function opSection(op: OpDetails, example: string | undefined): string {
  const syntax = syntaxOf(op);
  const facts = factsOf(op).map(
    ([label, lines]) => `<dt>${label}</dt>${lines.map((line) => `<dd>${inline(line)}</dd>`).join("")}`,
  );
  return [
    `<h2 id="${op.name}"><a href="#${op.name}">${op.name}</a></h2>`,
    `<p>${inline(op.description)}</p>`,
    `<dl class="facts">`,
    syntax ? `<dt>Syntax</dt><dd><code>${escapeHtml(syntax)}</code></dd>` : "",
    ...facts,
    `</dl>`,
    example ? codeBlock({ text: example, lang: "mlir" }) : "",
  ].join("\n");
}

/** Text in which code stands between backquotes. */
function inline(text: string): string {
  return escapeHtml(text).replace(/`([^`]*)`/g, "<code>$1</code>");
}
