// What the page offers beside a log's result: a timing report to join to it, and a run from the selected step.

import { useState } from "preact/hooks";
import { Menu } from "../views/controls/menu";
import { continuationOf } from "../views/log/continuation";
import { LogTimeline } from "../views/log/timeline";
import { timingIn } from "../views/log/timing";
import type { Session } from "../views/session";
import type { Keeper } from "./keeper";

export function LogTools({ session, keeper }: { session: Session; keeper: Keeper }) {
  const resume = async () => {
    const [timeline, step] = [session.timeline.value, session.step.value];
    if (!(timeline instanceof LogTimeline) || !step) return;
    const { source, pipeline, isWhole } =
      continuationOf(timeline.log, Number(step.key), await session.engine.registry()) ?? {};
    if (source === undefined) return;
    const what = isWhole ? "the module" : "the dump";
    await keeper.openText({ source, pipeline }, `Opened ${what} after ${step.name}, with the passes that follow.`);
  };
  return (
    <>
      <Menu label="Add timing">
        <TimingField session={session} />
      </Menu>
      <button onClick={() => keeper.tryToOpen("The step", resume)}>Continue from this step</button>
    </>
  );
}

/** The report goes to the end of the log, where the tool itself would have written it. */
function TimingField({ session }: { session: Session }) {
  const [report, setReport] = useState("");
  const isReport = timingIn([report]).length > 0;
  const join = async (button: HTMLElement) => {
    const { source } = session.workspace.value;
    button.closest<HTMLElement>("[popover]")?.hidePopover();
    session.edit({ source: `${source}\n${report.replace(/\r\n?/g, "\n")}\n` });
    await session.runNow();
    const timed = session.steps.value.filter(({ time }) => time !== undefined).length;
    const text =
      timed > 0 ? `The report has times for ${timed} of the steps.` : "The report names no pass of this log.";
    session.notice.value = { text, undo: () => session.edit({ source }) };
  };
  return (
    <div class="pasting">
      <label>
        Paste what <code>--mlir-timing</code> wrote for the same command
        <textarea
          rows={6}
          spellcheck={false}
          value={report}
          onInput={(event) => setReport(event.currentTarget.value)}
        />
      </label>
      {report.trim() !== "" && !isReport && <small role="alert">This has no rows of a timing report.</small>}
      <button disabled={!isReport} onClick={(event) => join(event.currentTarget)}>
        Join it to the steps
      </button>
    </div>
  );
}
