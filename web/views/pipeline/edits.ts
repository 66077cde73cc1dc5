// Changes to a pipeline's items, as the list view and the suggestions make them.

import { parsePipeline, printPipeline, type PipelineItem } from "./syntax";

export const ROOT_ANCHOR = "builtin.module";
export const ROOT_ANCHORS = [ROOT_ANCHOR, "any"];

/** `items` with `item`, at any depth, replaced by what `edit` makes of its siblings. */
export function editSiblings(
  items: PipelineItem[],
  item: PipelineItem,
  edit: (siblings: PipelineItem[], index: number) => void,
): PipelineItem[] {
  const index = items.indexOf(item);
  if (index < 0) {
    return items.map((parent) =>
      parent.children ? { ...parent, children: editSiblings(parent.children, item, edit) } : parent,
    );
  }
  const siblings = [...items];
  edit(siblings, index);
  return siblings;
}

/** Adds the passes of `addition` at the end of `pipeline`, joining a last anchor of the same name. */
export function appendPasses(pipeline: string, addition: string): string {
  const [items, added] = [parsePipeline(pipeline), parsePipeline(addition)];
  if (!items || !added) return pipeline;
  return printPipeline(append([rootOf(items)], rootOf(added)));
}

function append(items: PipelineItem[], item: PipelineItem): PipelineItem[] {
  const last = items.at(-1);
  if (!last?.enabled || !last.children || !item.children || last.name !== item.name) return [...items, item];
  return items.with(-1, { ...last, children: item.children.reduce(append, last.children) });
}

/** `items` under the module anchor, unless they already are. */
export function rootOf(items: PipelineItem[]): PipelineItem {
  const [first] = items;
  if (items.length === 1 && first?.children && ROOT_ANCHORS.includes(first.name))
    return { ...first, name: ROOT_ANCHOR };
  return { name: ROOT_ANCHOR, enabled: true, options: "", from: 0, to: 0, children: items };
}
