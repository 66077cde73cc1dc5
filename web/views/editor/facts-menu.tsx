// The button for facts about foreign ops, which is there while the input has such ops.

import { useComputed } from "@preact/signals";
import { lazy } from "../controls/lazy";
import { Menu } from "../controls/menu";
import type { Session } from "../session";
import { foreignOps } from "../text/foreign";

/** The button goes by the start of a long text, so that an edit costs no more for its length. */
const SCANNED_CHARS = 500_000;
const FactsTable = lazy(async () => (await import("./facts-table")).FactsTable);

export function FactsMenu({ session }: { session: Session }) {
  const hasAny = useComputed(() => {
    const { source, allowUnregistered } = session.ran.value;
    return allowUnregistered && !foreignOps(source.slice(0, SCANNED_CHARS), session.registry.value).next().done;
  });
  if (!hasAny.value) return null;
  return (
    <Menu label="Foreign ops">
      <FactsTable session={session} />
    </Menu>
  );
}
