// The card that shows over an op in the editor. It is loaded, with the op reference, when one is first wanted.

import { json } from "../../lib/wasm/reference.js";
import type { OpDetails } from "../../lib/wasm/types.js";
import exampleText from "../../manual/op-examples.mlir?raw";
import { examplesIn, factsOf, syntaxOf } from "../text/op-facts";
import { irTokens } from "../text/tokens";

const BUILT_IN = new Map((JSON.parse(json) as OpDetails[]).map((op) => [op.name, op]));
const EXAMPLES = examplesIn(exampleText);

/** `own` is what the engine says of an op that a script has defined. */
export function opCard(name: string, own?: OpDetails): HTMLElement | undefined {
  const op = own ?? BUILT_IN.get(name);
  if (!op) return undefined;
  const syntax = syntaxOf(op);
  const example = own ? undefined : EXAMPLES.get(name);
  const facts = factsOf(op).flatMap(([label, lines]) => [
    element("dt", label),
    ...lines.map((line) => element("dd", ...inline(line))),
  ]);
  const card = element(
    "div",
    element("p", element("b", name), " ", ...inline(op.description)),
    element("dl", ...(syntax ? [element("dt", "Syntax"), element("dd", element("code", syntax))] : []), ...facts),
    example ? element("pre", ...example.split("\n").flatMap(coloured)) : "",
  );
  card.className = "op-card";
  return card;
}

function element(tag: string, ...children: (Node | string)[]): HTMLElement {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** Text in which code stands between backquotes. */
function inline(text: string): (Node | string)[] {
  return text.split("`").map((part, index) => (index % 2 === 1 ? element("code", part) : part));
}

function coloured(line: string): (Node | string)[] {
  const parts: (Node | string)[] = [];
  let end = 0;
  for (const { kind, from, to } of irTokens(line)) {
    parts.push(
      line.slice(end, from),
      Object.assign(element("span", line.slice(from, to)), { className: `token-${kind}` }),
    );
    end = to;
  }
  return [...parts, `${line.slice(end)}\n`];
}
