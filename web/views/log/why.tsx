// The story of the op that is picked in a log: the pass that made it, and what the others did to it.

import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { batch } from "@preact/signals";
import { pacer } from "../../lib/engine/pacer.js";
import { StoryPanel } from "../result/story";
import type { Session } from "../session";
import { historyOf, type LoggedEvent, type Sighting } from "./history";
import { LogTimeline } from "./timeline";

interface Story {
  opName: string;
  location: string;
  events: LoggedEvent[];
  isComplete: boolean;
}

const isSame = (a: Sighting, b: Sighting) => a.step === b.step && a.target === b.target && a.op === b.op;

/** `isText` says that the step's dumps did not read as ops. */
export function LogWhy({ session, isText }: { session: Session; isText: boolean | undefined }) {
  const [timeline, target, op] = [session.timeline.value, session.target.value, session.op.value];
  const step = Number(session.step.value?.key);
  const [asked, setAsked] = useState<Sighting>();
  const story = useStory(timeline instanceof LogTimeline ? timeline : undefined, asked);

  // An op's id holds only in one diff, so it stays picked only where an event of its story leads.
  const shown = useRef({ step, target });
  useLayoutEffect(() => {
    const hasLeft = shown.current.step !== step || shown.current.target !== target;
    shown.current = { step, target };
    const now = op === undefined ? undefined : { step, target, op };
    if (now && asked && [asked, ...(story?.events ?? [])].some((known) => isSame(known, now))) return;
    if (hasLeft) session.op.value = undefined;
    setAsked(hasLeft ? undefined : now);
  }, [timeline, step, target, op]);

  if (isText)
    return <p class="hint">This dump is cut short or not laid out as MLIR prints, so its lines are compared.</p>;
  if (!story || op === undefined) return <p class="hint">Click an op to see which pass made it.</p>;
  const passOf = ({ step }: LoggedEvent) => (timeline instanceof LogTimeline ? timeline.log[step]?.pass : undefined);
  const show = (event: LoggedEvent) =>
    batch(() => {
      const label = event.target?.label;
      // A dump of one function is the same with and without the filter.
      const isOwnDump =
        timeline instanceof LogTimeline &&
        !target &&
        timeline.changeAt(event.step, event.target) === timeline.log[event.step];
      if (isOwnDump) event.target = undefined;
      else session.selectTarget(label);
      session.select(session.steps.value.find(({ key }) => key === event.step));
      session.op.value = event.op;
    });
  return (
    <StoryPanel session={session} opName={story.opName}>
      <ol aria-busy={!story.isComplete}>
        {story.location && (
          <li>
            <b>located at</b>
            <code>{story.location}</code>
          </li>
        )}
        {story.events.map((event) => (
          <li class={event.kind}>
            <b>{event.kind === "found" ? "already there at" : `${event.kind} by`}</b>
            <button class="link" onClick={() => show(event)}>
              {passOf(event)}
            </button>
          </li>
        ))}
        {!story.isComplete && <li>Reading the other dumps…</li>}
        {story.isComplete && story.events.length === 0 && <li>No pass in the log touched it.</li>}
      </ol>
    </StoryPanel>
  );
}

/** It grows as the dumps are read. */
function useStory(timeline: LogTimeline | undefined, asked: Sighting | undefined): Story | undefined {
  const [story, setStory] = useState<Story>();
  useEffect(() => {
    setStory(undefined);
    if (!timeline || !asked) return;
    const overtaken = new AbortController();
    const pace = pacer(overtaken.signal);
    const tell = async () => {
      const history = await historyOf(timeline, asked, pace);
      if (!history) return;
      const events: LoggedEvent[] = [];
      const publish = (isComplete: boolean) =>
        overtaken.signal.aborted ||
        setStory({ ...history, events: events.toSorted((a, b) => a.step - b.step), isComplete });
      publish(false);
      for await (const event of history.events) {
        events.push(event);
        publish(false);
      }
      publish(true);
    };
    tell().catch((error: unknown) => overtaken.signal.aborted || reportError(error));
    return () => overtaken.abort();
  }, [timeline, asked]);
  return story;
}
