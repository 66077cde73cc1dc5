// Where a text has ops of dialects that passlab lacks, in their custom syntax.

import type { Registry, TextRange } from "passlab/engine";

/** A name with a dot where an op starts. A key of a dictionary on several lines is followed by `=`, `,` or `}`. */
const OP_NAME = /^([ \t]*(?:%[^=\n]*=[ \t]*)?)(([A-Za-z_][\w$]*)\.[\w$.]+)(?![\w$.]|[ \t]*[=,}])/gm;

const dialects = new WeakMap<Registry, Set<string | undefined>>();

/** The names of those ops. There are none until the registry has arrived. */
export function* foreignOps(text: string, registry: Registry): Generator<TextRange & { dialect: string }> {
  const known = dialects.get(registry) ?? new Set(registry.ops.map(({ name }) => name.split(".")[0]));
  dialects.set(registry, known);
  if (known.size === 0) return;
  for (const { index, 1: before = "", 2: name = "", 3: dialect = "" } of text.matchAll(OP_NAME)) {
    const from = index + before.length;
    if (!known.has(dialect)) yield { from, to: from + name.length, dialect };
  }
}
