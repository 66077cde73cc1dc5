// The field that narrows the steps to those which add or remove a text.

import { useEffect, useRef } from "preact/hooks";
import { useQuery } from "../controls/query";
import type { Session } from "../session";
import { plural } from "../text/format";
import type { StepKey } from "../timeline";
import { landmarksOf, searchSteps, type Tallies } from "./search";

export function SearchBox({ session, onFound }: { session: Session; onFound: (found: Tallies | undefined) => void }) {
  const [timeline, target, print] = [session.timeline.value, session.target.value, session.print.value];
  const sought = session.sought.value;
  const field = useRef<HTMLInputElement>(null);
  const query = useQuery(
    (signal) => (timeline && sought ? searchSteps(timeline, sought, target, print, signal) : undefined),
    [timeline, sought, target, print],
  );
  const found = query.value;
  useEffect(() => onFound(found), [found]);
  useEffect(() => {
    field.current?.focus();
    return () => {
      session.sought.value = "";
      onFound(undefined);
    };
  }, []);

  const stepAt = (key: StepKey | undefined) => session.steps.value.find((step) => step.key === key);
  const { appears, vanishes } = found ? landmarksOf(found) : {};
  const landmark = (words: string, key: StepKey | undefined) =>
    key !== undefined && (
      <p>
        {words}{" "}
        <button class="link" onClick={() => session.select(stepAt(key))}>
          {stepAt(key)?.name}
        </button>
      </p>
    );
  const isInFirstDump = appears !== undefined && found?.get(appears)?.before === undefined;
  return (
    <div class="step-search" role="search" aria-busy={query.pending}>
      <input
        ref={field}
        type="search"
        aria-label="Text to find in the steps"
        placeholder="An op, a type, any text…"
        value={sought}
        onInput={(event) => (session.sought.value = event.currentTarget.value)}
        onKeyDown={({ key }) => key === "Enter" && found?.size && session.select(stepAt([...found.keys()][0]))}
      />
      <div aria-live="polite">
        {query.error && <p>{query.error}</p>}
        {found && (
          <p>
            {found.size === 0 ? "No step adds or removes it." : `Its count changes in ${plural(found.size, "step")}.`}
          </p>
        )}
        {landmark(isInFirstDump ? "Is already there at" : "First appears after", appears)}
        {landmark("Last vanishes after", vanishes)}
      </div>
    </div>
  );
}
