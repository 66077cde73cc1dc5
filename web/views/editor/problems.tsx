// The diagnostics of a run, each a link to its place in an editor.

import type { Diagnostic, TextRange } from "passlab/engine";
import { isDeparture } from "../export/caveats";
import type { Session } from "../session";
import { formatCount } from "../text/format";
import { Lines } from "../text/lines";

const MOST_SHOWN = 50;

export function Problems({ session, origins }: { session: Session; origins: Diagnostic["origin"][] }) {
  // Departures show on their steps.
  const diagnostics = session.diagnostics.value.filter(
    (found) => origins.includes(found.origin) && !isDeparture(found),
  );
  return <ProblemList session={session} diagnostics={diagnostics} />;
}

export function ProblemList({ session, diagnostics }: { session: Session; diagnostics: Diagnostic[] }) {
  const texts = session.ran.value;
  const indexed = new Map<Diagnostic["origin"], Lines>();

  const item = ({ severity, message, origin, range, notes }: Diagnostic, parent?: TextRange) => {
    const lines = indexed.get(origin) ?? new Lines(texts[origin]);
    indexed.set(origin, lines);
    const line = lines.lineOf(range?.from ?? 0);
    return (
      <li class={`problem ${severity}`}>
        <b>{severity}</b>
        {range && range.from !== parent?.from && (
          <button class="link" onClick={() => (session.revealed.value = { origin, range, focus: true })}>
            {origin === "script" && "JS "}
            {line + 1}:{Math.max(0, range.from - lines.start(line)) + 1}
          </button>
        )}
        <span>{message}</span>
        {notes.length > 0 && <ul>{notes.map((note) => item(note, range))}</ul>}
      </li>
    );
  };

  return (
    <div class="problems" aria-live="polite" tabIndex={diagnostics.length > 0 ? 0 : undefined}>
      {diagnostics.length > 0 && (
        <ul>
          {diagnostics.slice(0, MOST_SHOWN).map((diagnostic) => item(diagnostic))}
          {diagnostics.length > MOST_SHOWN && <li>and {formatCount(diagnostics.length - MOST_SHOWN)} more</li>}
        </ul>
      )}
    </div>
  );
}
