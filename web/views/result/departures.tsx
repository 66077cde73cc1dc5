// Where the selected step gave another result than mlir-opt would, and why.

import type { Departure, Run } from "passlab/engine";
import { useMemo } from "preact/hooks";
import type { Session } from "../session";
import { formatCount } from "../text/format";
import { Lines } from "../text/lines";

const MOST_PLACES = 8;

export function Departures({ session, run, taken }: { session: Session; run: Run; taken: Departure[] }) {
  const lines = useMemo(() => new Lines(run.request.source), [run]);
  const byName = new Map<string, Departure[]>();
  for (const departure of taken) {
    const alike = byName.get(departure.name) ?? [];
    alike.push(departure);
    byName.set(departure.name, alike);
  }
  return (
    <ul class="departures" aria-label="Departures from mlir-opt" tabIndex={0}>
      {[...byName].map(([name, alike]) => {
        const places = [...new Map(alike.flatMap(({ range }) => (range ? [[lines.lineOf(range.from), range]] : [])))];
        return (
          <li>
            departs from mlir-opt (<code>{name}</code>): {alike[0]?.reference}
            {places.slice(0, MOST_PLACES).map(([line, range]) => (
              <button class="link" onClick={() => (session.revealed.value = { origin: "source", range, focus: true })}>
                line {line + 1}
              </button>
            ))}
            {places.length > MOST_PLACES && ` and ${formatCount(places.length - MOST_PLACES)} more`}
          </li>
        );
      })}
    </ul>
  );
}
