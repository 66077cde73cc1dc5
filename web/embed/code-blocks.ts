// Finds the blocks of IR in a page that a site generator wrote, and reads their text.

/** How CommonMark, Hugo and MkDocs, Sphinx, Jekyll, and Docusaurus mark a fenced `mlir` block. */
const LABELLED = "pre:has(> code.language-mlir), .highlight-mlir pre, .language-mlir pre, pre.language-mlir";

/** Pygments has no MLIR lexer, so pymdownx gives such a block no language, or calls it text. */
const UNLABELLED = "div.highlight:is(.language-text, :not([class*='language-'])) pre:has(> code:not([class]))";
const STARTS_AS_IR = /^(?:(?:builtin\.)?module\b[^\n]*\{|(?:func|llvm)\.func [^\n]*@|"[a-z_]+\.[\w.]+"\()/;
/** What may come before the first op: comments, and the definitions of aliases. */
const PREAMBLE = /^(?:$|\/\/|[#!][\w.$-]+ *=)/;

/** Line numbers as Pygments, Chroma, Rouge and highlight.js write them, and the controls that themes add. */
const NOT_CODE = ".linenos, .lineno, .ln, .lnt, .hljs-ln-numbers, .md-annotation, [aria-hidden='true'], button, nav";
/** Chroma's line numbers have no class when its styles are inline. */
const UNSELECTABLE = /user-select: *none/;

/** The `<pre>` of each block of IR, or of each block that `selector` matches. */
export function findBlocks(selector?: string): Element[] {
  const blocks = [...document.querySelectorAll(selector ?? `${LABELLED}, ${UNLABELLED}`)];
  const isIr = (block: Element) => selector !== undefined || block.matches(LABELLED) || startsAsIr(codeOf(block));
  return blocks.filter((block) => !isGutter(block.closest("td")) && isIr(block));
}

/** What a playground takes the place of: the block, with its column of line numbers if it has one. */
export function withGutter(block: Element): Element {
  return (isGutter(block.closest("td")?.previousElementSibling) && block.closest("table")) || block;
}

/** The text of the code in `element`, as a reader would copy it. */
export function codeOf(element: Element): string {
  const code = [...element.querySelectorAll("pre")].find((pre) => !isGutter(pre.closest("td"))) ?? element;
  return textOf(code).replaceAll("\u00a0", " ");
}

function textOf(node: Node): string {
  if (node instanceof Text) return node.data;
  if (!(node instanceof Element)) return "";
  if (node.localName === "br") return "\n";
  const parts = [...node.childNodes].filter((child) => !isDecoration(child)).map(textOf);
  const text = parts.join("");
  // Some highlighters end a line only by giving it an element of its own.
  return node.matches("div, tr") && !text.endsWith("\n") ? `${text}\n` : text;
}

function isDecoration(node: Node): boolean {
  return node instanceof Element && (node.matches(NOT_CODE) || UNSELECTABLE.test(node.getAttribute("style") ?? ""));
}

function isGutter(cell: Element | null | undefined): boolean {
  return Boolean(cell?.querySelector("pre")) && /^[\d\s]+$/.test(cell?.textContent ?? "");
}

function startsAsIr(code: string): boolean {
  const lines = code.split("\n").map((line) => line.trim());
  return STARTS_AS_IR.test(lines.find((line) => !PREAMBLE.test(line)) ?? "");
}
