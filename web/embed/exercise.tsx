// Marks the reader's work, and tells the page around the embed.

import type { Run } from "passlab/engine";
import { useEffect } from "preact/hooks";
import { useQuery } from "../views/controls/query";
import { formatDatum } from "../views/running/datum";
import type { Session } from "../views/session";
import type { Mark, PlaygroundOptions } from "./embed";
import { isBusy } from "./footer";
import { markingsOf } from "./options";

interface ExerciseProps {
  session: Session;
  options: PlaygroundOptions;
  /** The author's text, whose `CHECK` lines count whatever the reader does to them. */
  checks: string;
  host: Element;
}

/** Gives what is still wrong with a run, if anything is. */
type Marking = (run: Run, props: ExerciseProps, signal: AbortSignal) => Promise<string | undefined>;

const MARKINGS: Partial<Record<string, Marking>> = {
  async checks(run, { session, checks }, signal) {
    const output = (await run.ir("output", {}, { signal })).text;
    const [judged] = await session.engine.judgeTest({ source: checks, script: run.request.script, output }, { signal });
    if (judged?.status === "passed") return undefined;
    const range = judged?.marks.find(({ status }) => status === "failed")?.range;
    return range ? `the output does not meet “${checks.slice(range.from, range.to)}”` : (judged?.message ?? "");
  },

  async result(run, { options: { entry, arguments: given, expect = "" } }, signal) {
    const { stop, output, results } = await run.call("output", { entry, arguments: given }, { signal });
    if (stop) return `the program stops: ${stop.diagnostic.message}`;
    const [found, wanted] = [`${output} ${results.map(formatDatum).join(", ")}`, expect].map(withPlainSpaces);
    return found === wanted ? undefined : `the program gives ${found || "nothing"}, and should give ${wanted}`;
  },

  async answer(run, { options: { entry, arguments: given } }, signal) {
    const steps = await run.checkEach({ entry, arguments: given }, { signal });
    return steps.find(({ verdict }) => verdict !== "holds")?.message;
  },
};

const withPlainSpaces = (text: string) => text.trim().replace(/\s+/g, " ");

async function markOf(run: Run | undefined, props: ExerciseProps, signal: AbortSignal): Promise<Mark> {
  if (!run) return { solved: false, reason: "the pipeline does not run to its end" };
  for (const name of markingsOf(props.options)) {
    const marking = MARKINGS[name];
    const reason = marking ? await marking(run, props, signal) : "the exercise cannot be marked";
    if (reason !== undefined) return { solved: false, reason };
  }
  return { solved: true };
}

export function Exercise(props: ExerciseProps) {
  const { session, options, host } = props;
  const run = session.wholeRun.value;
  const isRunning = isBusy(session);
  const query = useQuery((signal) => (isRunning ? undefined : markOf(run, props, signal)), [run, isRunning, options]);
  const mark = query.error === undefined ? query.value : { solved: false, reason: query.error };
  const isMarked = mark !== undefined && !query.pending;
  useEffect(() => {
    if (isMarked)
      host.dispatchEvent(new CustomEvent("passlab-marked", { detail: mark, bubbles: true, composed: true }));
  }, [isMarked, query.value, query.error]);
  const verdict = isMarked ? (mark.solved ? "holds" : "unchecked") : undefined;
  return (
    <p class="banner verdict exercise" data-verdict={verdict} role="status">
      {!isMarked ? "Marking…" : mark.solved ? "Solved." : `Not solved yet: ${mark.reason}.`}
    </p>
  );
}
