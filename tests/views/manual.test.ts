import { expect, test } from "vitest";
import { renderMarkdown } from "../../web/manual/markdown";
import { opReference } from "../../web/manual/reference";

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

test("a description from the registry stays text in its cell", () => {
  const { html } = render(opReference([{ name: "a.or", description: "x | y on <i1>", isAnchor: false }]));
  expect(html).toContain("<td>x | y on &lt;i1&gt;</td>");
});
