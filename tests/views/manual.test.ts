import { Text } from "@codemirror/state";
import { expect, test } from "vitest";
import { json } from "../../web/lib/wasm/reference.js";
import type { OpDetails } from "../../web/lib/wasm/types.js";
import { renderMarkdown } from "../../web/manual/markdown";
import { byDialect, dialectPage, opList } from "../../web/manual/op-reference";
import { find } from "../../web/manual/ranking";
import { sectionsOf } from "../../web/manual/search-index";
import { opNameAt } from "../../web/views/text/op-name";

const render = (markdown: string) => renderMarkdown(markdown, (path) => (path === "a.md" ? "a.html" : undefined));

test("headings get GitHub's ids", () => {
  expect(render("# Title\n## The `run()` call\n## The `run()` call")).toMatchObject({
    title: "Title",
    sections: [{ id: "the-run-call" }, { id: "the-run-call-1" }],
  });
});

test("links to pages lead into the manual, and links to other files stay text", () => {
  expect(render("[a](a.md#x) [b](../b.rs)").html).toBe('<p><a href="a.html#x">a</a> b</p>\n');
});

test("only a block of IR with a RUN line becomes a playground", () => {
  expect(render("```mlir\n// RUN: passlab-opt --cse\nmodule {}\n```").html).toContain("<passlab-playground>");
  expect(render("```mlir\nmodule {}\n```").html).not.toContain("<passlab-playground>");
  expect(render("```mlir\n// RUN: passlab-opt --cze\n```").html).not.toContain("<passlab-playground>");
});

const ops = JSON.parse(json) as OpDetails[];
const named = (name: string) => ops.find((op) => op.name === name) ?? expect.fail(`no op is named ${name}`);

test("a description from the registry stays text in its cell", () => {
  const { html } = opList(byDialect([{ ...named("arith.ori"), description: "x | y on <i1>" }]));
  expect(html).toContain("<td>x | y on &lt;i1&gt;</td>");
});

test("an op's section has its anchor, syntax, parts, cases, traits, rules and example", () => {
  const page = dialectPage("arith", [named("arith.cmpi")], new Map([["arith.cmpi", "%0 = arith.cmpi slt"]]));
  const section = sectionsOf({ ...page, file: "a.html" }).find(({ href }) => href === "a.html#arith.cmpi");
  const expected = ["Syntax arith.cmpi $predicate `,` $lhs", "Operands lhs: ", "predicate: eq, ne, slt", "Traits Pure"];
  for (const text of [...expected, "Folds ", "Patterns ", "%0 = arith.cmpi slt"]) expect(section?.text).toContain(text);
});

test("a search needs every word, and puts titles first", () => {
  const { html } = render("# Guide\nAbout `a<b>` tiling and tiling.\n## Tiling\nCuts loops.\n## Fusion\nJoins loops.");
  const entries = sectionsOf({ file: "g.html", title: "Guide", html });
  const found = (query: string) => find(entries, query, 5).map(({ href }) => href);
  expect(found("TILING")).toEqual(["g.html#tiling", "g.html#guide"]);
  expect(found("loops joins")).toEqual(["g.html#fusion"]);
  expect(found("a<b>")).toEqual(["g.html#guide"]);
  expect([...found("loops nowhere"), ...found(" ")]).toEqual([]);
});

test.each([
  ["  %0 = arith.ad|di %a, %b", "arith.addi"],
  ['"arith.|addi"(%a, %b)', "arith.addi"],
  ["func.func @f() {\n  ret|urn", "func.return"],
  ["pdl.pattern : benefit(1) {\n  rewrite {\n    %0 = ty|pe : i32", "pdl.type"],
  ["pdl.pattern : benefit(1) {\n}\n%0 = ty|pe", undefined],
  ["%0 : !pdl.ty|pe", undefined],
  ["toy.op ret|urn", undefined],
])("the op at the bar in %j is %s", (text, name) => {
  const doc = Text.of(text.replace("|", "").split("\n"));
  const known = ops.map(({ name, description }) => ({ name, description, isAnchor: false }));
  expect(opNameAt(doc, text.indexOf("|"), known)?.op.name).toBe(name);
});
