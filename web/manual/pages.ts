// The manual's pages: the README, each page of docs/ and the references, inside one frame.

import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import type { Registry } from "../lib/types.js";
import { escapeHtml } from "../views/text/html.js";
import { renderMarkdown, type Article } from "./markdown.js";
import { opReference, passReference } from "./reference.js";

interface Page extends Article {
  file: string;
}

const README = "README.md";
const REFERENCES: Record<string, (registry: Registry) => string> = {
  "docs/pass-reference.md": passReference,
  "docs/op-reference.md": ({ ops }) => opReference(ops),
};

const fileOf = (source: string) => (source === README ? "index.html" : `${posix.basename(source, ".md")}.html`);

/** The pages' Markdown, by path from `root`, in the order in which the README links to them. */
function sourcesIn(root: string): string[] {
  const readme = readFileSync(join(root, README), "utf8");
  const place = (source: string) => (readme.includes(source) ? readme.lastIndexOf(source) : readme.length);
  const written = readdirSync(join(root, "docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`);
  return [README, ...written.sort((a, b) => place(a) - place(b)), ...Object.keys(REFERENCES)];
}

export function manualFiles(root: string): string[] {
  return sourcesIn(root).map(fileOf);
}

/** The address at which Vite finds a script, a style sheet or a picture, given its path from the project's root. */
export type Asset = (path: string) => string;

/** The HTML of each page, by file name. */
export function renderManual(root: string, registry: Registry, asset: Asset): Map<string, string> {
  const sources = sourcesIn(root);
  const pages = sources.map((source): Page => {
    const markdown = REFERENCES[source]?.(registry) ?? readFileSync(join(root, source), "utf8");
    const article = renderMarkdown(markdown, (link) => {
      const path = posix.join(posix.dirname(source), link);
      if (sources.includes(path)) return fileOf(path);
      return /\.(png|svg)$/.test(path) ? asset(path) : undefined;
    });
    return { ...article, file: fileOf(source), title: source === README ? "Overview" : article.title };
  });
  return new Map(pages.map((page) => [page.file, frame(page, pages, asset)]));
}

function frame(page: Page, pages: Page[], asset: Asset): string {
  const sections = page.sections.map(({ id, title }) => `<li><a href="#${id}">${escapeHtml(title)}</a></li>`);
  const links = pages.map(({ file, title }) =>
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
      <a class="brand" href="index.html"><img src="/icon.svg" alt="" width="20" height="20" />passlab manual</a>
      <a href="../">Playground</a>
      <button popovertarget="manual-menu">Menu</button>
    </header>
    <nav id="manual-menu" popover aria-label="Manual"><ul>${links.join("")}</ul></nav>
    <main id="manual-text" tabindex="-1">${page.html}</main>
  </body>
</html>
`;
}
