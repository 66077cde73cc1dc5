// A page of docs/ as HTML. An `mlir` block with a `// RUN:` line or with attributes becomes a playground.

import { Marked, type Tokens } from "marked";
import { escapeHtml } from "../views/text/html.js";
import { irTokens, scriptTokens, type Tokenizer } from "../views/text/tokens.js";
import { readFence } from "./fence.js";

export interface Article {
  title: string;
  html: string;
  sections: { id: string; title: string }[];
}

/** The address in the manual of a path that a page links to, if the manual has that file. */
export type Resolve = (path: string) => string | undefined;

const TOKENIZERS: Record<string, Tokenizer> = { mlir: irTokens, js: scriptTokens, ts: scriptTokens };

export function renderMarkdown(markdown: string, resolve: Resolve): Article {
  const article: Article = { title: "", html: "", sections: [] };
  const taken = new Map<string, number>();
  const address = (href: string) => {
    if (/^(#|[a-z]+:)/.test(href)) return href;
    const [path = "", fragment] = href.split("#");
    const found = resolve(path);
    return found && fragment ? `${found}#${fragment}` : found;
  };

  const marked = new Marked({
    renderer: {
      heading({ tokens, text, depth }) {
        const title = text.replaceAll("`", "");
        const id = uniqueSlug(title, taken);
        if (depth === 1) article.title ||= title;
        if (depth === 2) article.sections.push({ id, title });
        return `<h${depth} id="${id}">${this.parser.parseInline(tokens)}</h${depth}>\n`;
      },
      // A link to a source file has nowhere to go on the site, and stays text.
      link({ href, tokens }) {
        const [target, text] = [address(href), this.parser.parseInline(tokens)];
        return target ? `<a href="${escapeHtml(target)}">${text}</a>` : text;
      },
      image: ({ href, text }) => `<img src="${escapeHtml(address(href) ?? href)}" alt="${escapeHtml(text)}" />`,
      html: ({ text }) => (text.startsWith("<!--") ? "" : escapeHtml(text)),
      code: codeBlock,
      // On a phone each row becomes a paragraph, whose cells name their columns. Elsewhere a wide table scrolls, and
      // what scrolls must be reachable by keyboard.
      table({ header, rows }) {
        const labels = header.map(({ text }) => (header.length > 2 ? text.replaceAll("`", "") : ""));
        const cell = ({ header: isTitle, align, tokens }: Tokens.TableCell, column: number) => {
          const tag = isTitle ? "th" : "td";
          const label = !isTitle && labels[column] ? ` data-label="${escapeHtml(labels[column])}"` : "";
          return `<${tag}${align ? ` align="${align}"` : ""}${label}>${this.parser.parseInline(tokens)}</${tag}>`;
        };
        const row = (cells: Tokens.TableCell[]) => `<tr>${cells.map(cell).join("")}</tr>\n`;
        return `<table tabindex="0"><thead>${row(header)}</thead><tbody>${rows.map(row).join("")}</tbody></table>\n`;
      },
    },
  });
  article.html = marked.parse(markdown, { async: false });
  return article;
}

/** GitHub's rule, so that a link to a section works in both places. */
function uniqueSlug(title: string, taken: Map<string, number>): string {
  const slug = title
    .toLowerCase()
    .replace(/[^\w -]/g, "")
    .replaceAll(" ", "-");
  const count = taken.get(slug) ?? 0;
  taken.set(slug, count + 1);
  return count > 0 ? `${slug}-${count}` : slug;
}

export function codeBlock({ text, lang = "" }: Pick<Tokens.Code, "text" | "lang">): string {
  const { language, attributes, isSolution } = readFence(lang);
  const tokenize = TOKENIZERS[language];
  const lines = text.split("\n").map((line) => (tokenize ? colour(line, tokenize) : escapeHtml(line)));
  const block = (own = "") => `<pre tabindex="0"${own}><code>${lines.join("\n")}</code></pre>`;
  if (isSolution) return `<details data-language="${language}"><summary>A solution</summary>${block()}</details>\n`;
  const isEmbed = language === "mlir" && (attributes !== "" || isLive(text));
  return isEmbed ? `<passlab-playground${attributes}>${block()}</passlab-playground>\n` : block(attributes);
}

/** An example with no IR, or one that expects errors, is about what the command line reports, and stays text. */
function isLive(example: string): boolean {
  const hasIr = /^(?!\s*\/\/)\s*\S/m.test(example);
  return /^\/\/ RUN:/m.test(example) && hasIr && !example.includes("-verify-diagnostics");
}

function colour(line: string, tokenize: Tokenizer): string {
  let [html, end] = ["", 0];
  for (const { kind, from, to } of tokenize(line)) {
    html += `${escapeHtml(line.slice(end, from))}<span class="token-${kind}">${escapeHtml(line.slice(from, to))}</span>`;
    end = to;
  }
  return html + escapeHtml(line.slice(end));
}
