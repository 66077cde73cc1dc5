// The manual's pages: the README, each page of docs/ and the references, inside one frame.

import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import type { Registry } from "../lib/types.js";
import type { OpDetails } from "../lib/wasm/types.js";
import { escapeHtml } from "../views/text/html.js";
import { examplesIn } from "../views/text/op-facts.js";
import { renderMarkdown, type Article } from "./markdown.js";
import { byDialect, dialectPage, fileOfDialect, OP_LIST, opList } from "./op-reference.js";
import type { Entry } from "./ranking.js";
import { passReference } from "./reference.js";
import { sectionsOf } from "./search-index.js";

interface Page extends Article {
  file: string;
  /** The page that lists this one. The menu names it only while it is open. */
  listedOn?: string;
}

/** What the build has written down of passlab's passes and ops. */
export interface Contents {
  registry: Registry;
  ops: OpDetails[];
}

const README = "README.md";
const PASS_REFERENCE = "docs/pass-reference.md";

const fileOf = (source: string) => (source === README ? "index.html" : `${posix.basename(source, ".md")}.html`);

/** The pages' Markdown, by path from `root`, in the order in which the README links to them. */
function sourcesIn(root: string): string[] {
  const readme = readFileSync(join(root, README), "utf8");
  const place = (source: string) => (readme.includes(source) ? readme.lastIndexOf(source) : readme.length);
  const written = readdirSync(join(root, "docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`);
  return [README, ...written.sort((a, b) => place(a) - place(b)), PASS_REFERENCE];
}

/** The address at which Vite finds a script, a style sheet or a picture, given its path from the project's root. */
export type Asset = (path: string) => string;

/** The HTML of each page, by file name. */
export function renderManual(root: string, contents: Contents, asset: Asset): Map<string, string> {
  const pages = pagesOf(root, contents, asset);
  return new Map(pages.map((page) => [page.file, frame(page, pages, asset)]));
}

/** The list of ops is left out, since each op has its own section. */
export function searchEntries(root: string, contents: Contents): Entry[] {
  const pages = pagesOf(root, contents, (path) => path).filter(({ file }) => file !== OP_LIST);
  return pages.flatMap((page) => sectionsOf(page.listedOn ? { ...page, html: withoutCode(page.html) } : page));
}

const withoutCode = (html: string) => html.replace(/<pre.*?<\/pre>|<dt>Syntax<\/dt><dd>.*?<\/dd>/gs, "");

function pagesOf(root: string, { registry, ops }: Contents, asset: Asset): Page[] {
  const dialects = byDialect(ops);
  const examples = examplesIn(readFileSync(join(root, "web/manual/op-examples.mlir"), "utf8"));
  const ofDialects = [...dialects].map(([dialect, ops]): Page => {
    return { ...dialectPage(dialect, ops, examples), file: fileOfDialect(dialect), listedOn: OP_LIST };
  });
  return [...writtenPages(root, registry, asset), { ...opList(dialects), file: OP_LIST }, ...ofDialects];
}

function writtenPages(root: string, registry: Registry, asset: Asset): Page[] {
  const sources = sourcesIn(root);
  return sources.map((source): Page => {
    const markdown = source === PASS_REFERENCE ? passReference(registry) : readFileSync(join(root, source), "utf8");
    const article = renderMarkdown(markdown, (link) => {
      const path = posix.join(posix.dirname(source), link);
      if (sources.includes(path)) return fileOf(path);
      return /\.(png|svg)$/.test(path) ? asset(path) : undefined;
    });
    return { ...article, file: fileOf(source), title: source === README ? "Overview" : article.title };
  });
}

function frame(page: Page, pages: Page[], asset: Asset): string {
  const sections = page.sections.map(({ id, title }) => `<li><a href="#${id}">${escapeHtml(title)}</a></li>`);
  const listed = pages.filter((other) => !other.listedOn || other === page);
  const links = listed.map(({ file, title }) =>
    file === page.file
      ? `<li><a href="${file}" aria-current="page">${escapeHtml(title)}</a><ul>${sections.join("")}</ul></li>`
      : `<li><a href="${file}">${escapeHtml(title)}</a></li>`,
  );
  return `<!doctype html>
<html lang="en" class="passlab">
  <head>
    <meta charset="utf-8" />
    <meta name="viewport" content="width=device-width, initial-scale=1" />
    <title>${escapeHtml(page.title)} · passlab</title>
    <link rel="icon" href="/icon.svg" />
    <link rel="stylesheet" href="${asset("web/manual/manual.css")}" />
    <script type="module" src="${asset("web/manual/main.ts")}"></script>
  </head>
  <body>
    <header>
      <a class="skip" href="#manual-text">Skip to the text</a>
      <a class="brand" href="index.html"><img src="/icon.svg" alt="" width="20" height="20" /><span>passlab manual</span></a>
      <div role="search">
        <input type="search" aria-label="Search the manual" placeholder="Search" autocomplete="off" />
        <div hidden aria-live="polite"></div>
      </div>
      <a href="../">Playground</a>
      <button popovertarget="manual-menu">Menu</button>
    </header>
    <nav id="manual-menu" popover aria-label="Manual"><ul>${links.join("")}</ul></nav>
    <main id="manual-text" tabindex="-1">${page.html}</main>
  </body>
</html>
`;
}
