// The functions of a run, under names that tell them apart.

import type { Target } from "passlab/engine";

export interface TargetItem {
  /** More than one where a lowering replaces the function with that of another dialect. */
  ids: number[];
  /** Unique in the timeline, and the same in the next run of the same text. */
  label: string;
}

/**
 * A name that several functions have gets that of the module around each, as in `@kernels::@f`, and failing that a
 * number. The nth `llvm.func @f` is taken for what became of the nth `func.func @f`.
 */
export function functionsOf(targets: Target[]): TargetItem[] {
  const functions = targets.filter(({ isFunction }) => isFunction);
  const nameOf = ({ symbol, opName }: Target) => (symbol === undefined ? opName : `@${symbol}`);
  const pathOf = (target: Target): string => {
    const parent = targets[target.parent ?? -1];
    // The outermost module is around them all.
    if (parent?.parent === undefined) return nameOf(target);
    return parent.symbol === undefined
      ? pathOf({ ...target, parent: parent.parent })
      : `${pathOf(parent)}::${nameOf(target)}`;
  };
  const firstPaths = new Map<string, string>();
  const shared = new Set<string>();
  for (const target of functions) {
    const name = nameOf(target);
    if (!firstPaths.has(name)) firstPaths.set(name, pathOf(target));
    else if (firstPaths.get(name) !== pathOf(target)) shared.add(name);
  }

  const seen = new Map<string, number>();
  const items = new Map<string, TargetItem>();
  for (const target of functions) {
    const name = shared.has(nameOf(target)) ? pathOf(target) : nameOf(target);
    const kind = target.opName === "llvm.func" ? `llvm ${name}` : name;
    const count = (seen.get(kind) ?? 0) + 1;
    seen.set(kind, count);
    const label = count > 1 ? `${name} (${count})` : name;
    items.set(label, { label, ids: [...(items.get(label)?.ids ?? []), target.id] });
  }
  return [...items.values()];
}
