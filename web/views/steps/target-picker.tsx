// Narrows the steps and the result to one function.

import { useMemo, useState } from "preact/hooks";
import type { Session } from "../session";
import { formatCount } from "../text/format";

/** Past this many functions the list is too slow to build and to read, and gets a search field. */
const MOST_LISTED = 200;

export function TargetPicker({ session }: { session: Session }) {
  const targets = session.timeline.value?.targets ?? [];
  const current = session.target.value;
  const [search, setSearch] = useState("");
  const isLong = targets.length > MOST_LISTED;
  const options = useMemo(() => {
    const found = isLong ? targets.filter(({ label }) => label.includes(search)).slice(0, MOST_LISTED) : targets;
    const listed = current && !found.includes(current) ? [current, ...found] : found;
    return listed.map(({ label }) => <option key={label}>{label}</option>);
  }, [targets, search, current]);

  if (targets.length < 2 && !current) return null;
  return (
    <div class="target-picker">
      <select
        aria-label="Function"
        value={current?.label ?? ""}
        onChange={(event) => session.selectTarget(event.currentTarget.value || undefined)}
      >
        <option value="">All {formatCount(targets.length)} functions</option>
        {options}
      </select>
      {isLong && (
        <input
          type="search"
          aria-label="Narrow the list of functions"
          placeholder="Narrow…"
          value={search}
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
      )}
    </div>
  );
}
