// What an embed shows.

import type { ReadonlySignal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { NoticeBar } from "../views/controls/notice";
import { Tabs } from "../views/controls/tabs";
import { PipelineField, ScriptField, SourceField } from "../views/editor/fields";
import { Problems } from "../views/editor/problems";
import { CommandBar } from "../views/import/command-bar";
import type { Workspace } from "../views/link";
import { MissingPasses } from "../views/pipeline/missing";
import { REPORTS, Reports } from "../views/reports/reports";
import { Compare } from "../views/result/compare";
import { Graph } from "../views/result/graph";
import { IrView, LayoutChoice, PrintMenu } from "../views/result/ir-view";
import { RunStatus } from "../views/result/status";
import { CacheChoice, CostsReport } from "../views/running/costs";
import { RunReport } from "../views/running/run";
import { Verdict } from "../views/running/verdict";
import type { Session } from "../views/session";
import { ChunkPicker } from "../views/split/picker";
import { Steps } from "../views/steps/steps";
import type { PlaygroundOptions } from "./embed";
import { Exercise } from "./exercise";
import { Footer, isBusy } from "./footer";
import { EDITORS, mistakeIn, RESULTS, viewsOf, wordsOf } from "./options";

interface EmbedProps {
  session: Session;
  options: PlaygroundOptions;
  /** The text that the page's author wrote. */
  authored: ReadonlySignal<Workspace>;
  host: Element;
}

export function Embed({ session, options, authored, host }: EmbedProps) {
  const workspace = session.workspace.value;
  const isEdited = (["source", "pipeline", "script"] as const).some((text) => workspace[text] !== authored.value[text]);
  const reset = () => {
    session.open(authored.value);
    session.notice.value = { text: "The example is as its author wrote it.", undo: () => session.open(workspace) };
  };
  const views = viewsOf(options);
  const editable = options.readonly ? [] : wordsOf(options.editable ?? EDITORS.join());
  const locking = (editor: string) => ({ session, readOnly: !editable.includes(editor) });
  const lacksStep = !isEdited && options.step && session.timeline.value && !stepNamed(session, options.step);
  const mistake = lacksStep ? `There is no step “${options.step}”.` : mistakeIn(options);
  useStart(session, options, views.includes("check") || views.includes("costs"));
  const reports = REPORTS.filter((report) => views.includes(report.toLowerCase()));
  const panels = {
    ...(views.includes("run") && { Run: { body: <RunReport session={session} /> } }),
    ...(views.includes("costs") && {
      Costs: { body: <CostsReport session={session} />, controls: <CacheChoice session={session} /> },
    }),
  };
  return (
    <div class="frame">
      <div class="passlab embed" data-theme={options.theme} data-running={isBusy(session)}>
        {mistake && <p class="banner error">{mistake}</p>}
        {views.includes("pipeline") && !session.showsLog.value && (
          <div class="pipeline-bar">
            <b class="wide-only">Pipeline</b>
            <PipelineField {...locking("pipeline")} />
          </div>
        )}
        {views.includes("pipeline") && <CommandBar {...locking("pipeline")} />}
        {views.includes("script") && (
          <div class="pane script">
            <ScriptField {...locking("script")} />
          </div>
        )}
        {views.includes("input") && (
          <div class="pane input">
            <SourceField {...locking("input")} />
          </div>
        )}
        <Problems session={session} origins={["pipeline", "script", "source"]} />
        <MissingPasses {...locking("pipeline")} />
        <ChunkPicker session={session} />
        <RunStatus session={session} />
        {views.includes("check") && <Verdict session={session} />}
        {session.timeline.value && (
          <div class="outcome-row">
            {views.includes("steps") && <Steps session={session} />}
            <Result session={session} views={views} />
          </div>
        )}
        {reports.length + Object.keys(panels).length > 0 && (
          <Reports session={session} reports={reports} panels={panels} />
        )}
        {options.exercise !== undefined && (
          <Exercise session={session} options={options} checks={authored.value.source} host={host} />
        )}
        <Footer session={session} playground={options.playground} onReset={isEdited ? reset : undefined} />
        <NoticeBar session={session} />
      </div>
    </div>
  );
}

function Result({ session, views }: { session: Session; views: string[] }) {
  const tabs = views.flatMap((view) => RESULTS[view] ?? []);
  const [picked, pick] = useState<string>();
  const tab = tabs.find((tab) => tab === picked) ?? tabs[0];
  if (!tab) return null;
  return (
    <div class="pane result-pane">
      <div class="pane-head">
        {tabs.length > 1 && <Tabs label="View" tabs={tabs} value={tab} onChange={pick} />}
        {tab === "IR" && <LayoutChoice session={session} />}
        <span class="spacer" />
        {session.timeline.value?.run && tab !== "Control flow" && <PrintMenu session={session} />}
      </div>
      {tab === "IR" && <IrView session={session} />}
      {tab === "Control flow" && <Graph session={session} />}
      {tab === "Compare" && <Compare session={session} />}
    </div>
  );
}

function stepNamed({ steps }: Session, name: string) {
  const passes = steps.value.filter(({ kind }) => kind === "pass");
  return /^\d+$/.test(name)
    ? passes[Number(name) - 1]
    : steps.value.find((step) => step.key === name || step.name === name);
}

/** Sets up what the author chose, at first and after each Reset. */
function useStart(session: Session, { step, entry, arguments: given }: PlaygroundOptions, checks: boolean): void {
  const openings = session.openings.value;
  const hasSteps = session.timeline.value !== undefined;
  useEffect(() => void (hasSteps && step && session.select(stepNamed(session, step))), [hasSteps, step, openings]);
  useEffect(() => void (session.program.call.value = { entry, arguments: given }), [entry, given, openings]);
  useEffect(() => {
    session.program.isChecked.value = checks;
    return session.program.watch();
  }, [checks]);
}
