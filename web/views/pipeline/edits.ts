// Changes to a pipeline, as the list view and the offer to skip a pass make them. Only the engine reads its text.

import type { MissingPass, PipelineEntry } from "passlab/engine";

export const ROOT_ANCHOR = "builtin.module";

/** An entry with an identity that follows it when it moves. */
export interface ListItem extends PipelineEntry {
  id: number;
  children?: ListItem[];
}

let nextId = 0;

export function listItemsOf(entries: PipelineEntry[]): ListItem[] {
  return entries.map((entry) => ({ ...entry, id: nextId++, children: entry.children && listItemsOf(entry.children) }));
}

/** `items` with `item`, at any depth, replaced by what `edit` makes of its siblings. */
export function editSiblings(
  items: ListItem[],
  item: ListItem,
  edit: (siblings: ListItem[], index: number) => void,
): ListItem[] {
  const index = items.findIndex(({ id }) => id === item.id);
  if (index < 0) {
    return items.map((parent) =>
      parent.children ? { ...parent, children: editSiblings(parent.children, item, edit) } : parent,
    );
  }
  const siblings = [...items];
  edit(siblings, index);
  return siblings;
}

/** `options` with one set to `value`, or taken out if that is empty. A value with spaces gets braces. */
export function withOption(options: ListItem["options"], name: string, value: string): ListItem["options"] {
  const spelt = /^[^{"'].*\s/.test(value) ? `{${value}}` : value;
  const others = options.filter(([known]) => known !== name);
  const place = options.findIndex(([known]) => known === name);
  return value === "" ? others : others.toSpliced(place < 0 ? others.length : place, 0, [name, spelt]);
}

export function printPipeline(items: PipelineEntry[]): string {
  return `${ROOT_ANCHOR}(${items.map(printItem).join(", ")})`;
}

function printItem({ name, enabled, options, children }: PipelineEntry): string {
  const entries = options.map(([key, value]) => (value === undefined ? key : `${key}=${value}`)).join(" ");
  const rest = children ? `(${children.map(printItem).join(", ")})` : entries && `{${entries}}`;
  return (enabled ? "" : "!") + name + rest;
}

/** `pipeline` with a `!` before each of `passes`, which come in the order of the text. */
export function turnedOff(pipeline: string, passes: MissingPass[]): string {
  return passes.reduceRight((text, { range }) => `${text.slice(0, range.from)}!${text.slice(range.from)}`, pipeline);
}
