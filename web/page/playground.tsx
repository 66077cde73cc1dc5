// The page: the pipeline on top, the input on the left, and what came of them on the right.

import { useComputed, useSignal, useSignalEffect, type Signal } from "@preact/signals";
import { useEffect, useMemo, useState } from "preact/hooks";
import { CheckBox, IconButton } from "../views/controls/buttons";
import { lazy } from "../views/controls/lazy";
import { Menu } from "../views/controls/menu";
import { NoticeBar } from "../views/controls/notice";
import { Tabs } from "../views/controls/tabs";
import { FactsMenu } from "../views/editor/facts-menu";
import { PipelineField, ScriptField, SourceField } from "../views/editor/fields";
import { Problems } from "../views/editor/problems";
import { CommandBar } from "../views/import/command-bar";
import { appendPasses } from "../views/pipeline/append";
import { PipelineList } from "../views/pipeline/list";
import { LowerButton } from "../views/pipeline/lower";
import { MissingPasses } from "../views/pipeline/missing";
import { Suggestions } from "../views/pipeline/suggestions";
import { REPORTS, Reports } from "../views/reports/reports";
import { Compare } from "../views/result/compare";
import { Graph } from "../views/result/graph";
import { IrView, LayoutChoice, PrintMenu } from "../views/result/ir-view";
import { LlvmIrView, useIsLowered } from "../views/result/llvm-ir";
import { RunStatus } from "../views/result/status";
import { CacheChoice, CostsReport } from "../views/running/costs";
import { RunReport } from "../views/running/run";
import { CheckSwitch, Verdict } from "../views/running/verdict";
import type { Session } from "../views/session";
import { ChunkPicker } from "../views/split/picker";
import { Steps } from "../views/steps/steps";
import { EXAMPLES, SAMPLE_PASS } from "./examples";
import { dropTarget, openFile } from "./files";
import { Header } from "./header";
import type { Keeper } from "./keeper";
import { Reduce } from "./reduce";
import { Splitter } from "./splitter";
import { warmUp } from "./warm-up";

const LogTools = lazy(async () => (await import("./log-tools")).LogTools);
const LogCompare = lazy(async () => (await import("./log-compare")).LogCompare);

interface PartProps {
  session: Session;
  keeper: Keeper;
}

export function Playground({ session, keeper }: PartProps) {
  const [isHovered, setHovered] = useState(false);
  const isWide = useSignal(false);
  useSignalEffect(() => {
    if (session.revealed.value?.focus) isWide.value = false;
  });
  useEffect(() => void (isWide.value = false), [session.openings.value]);
  const hover = (isAbove: boolean) => {
    setHovered(isAbove);
    if (isAbove) warmUp(session);
  };
  return (
    <div
      class={`playground${isHovered ? " file-above" : ""}`}
      {...dropTarget((file) => openFile(file, session, keeper), hover)}
    >
      <Header session={session} keeper={keeper} />
      <main>
        {keeper.storageFailed.value && (
          <p class="banner" role="alert">
            This browser's storage is full or blocked, or your text is too large for it, so there is no draft. Use
            Export to save your input.
          </p>
        )}
        <PipelineBar session={session} />
        <div class={`columns${isWide.value ? " input-closed" : ""}`}>
          <InputPane session={session} />
          <Splitter label="Width of the input" axis="x" initial={34} />
          <Outcome session={session} keeper={keeper} isWide={isWide} />
        </div>
        <NoticeBar session={session} />
      </main>
    </div>
  );
}

function PipelineBar({ session }: { session: Session }) {
  return (
    <section aria-label="Pipeline" hidden={session.showsLog.value}>
      <div class="pipeline-bar">
        <h2>Pipeline</h2>
        <PipelineField session={session} />
        <Menu label="Edit as list" icon="list">
          <PipelineList session={session} />
        </Menu>
        <Menu label="Suggest a pass" icon="plus">
          <Suggestions session={session} />
        </Menu>
        <LowerButton session={session} />
      </div>
      <CommandBar session={session} />
      <Problems session={session} origins={["pipeline"]} />
      <MissingPasses session={session} />
    </section>
  );
}

/** Text that does not parse has its errors below it. What passes report goes beside their result. */
const hasSteps = (session: Session) => session.run.value?.trace.root !== undefined;

const INPUT_TABS = ["Input", "JS pass"] as const;

function InputPane({ session }: { session: Session }) {
  const [tab, setTab] = useState<(typeof INPUT_TABS)[number]>("Input");
  const allowUnregistered = useComputed(() => session.workspace.value.allowUnregistered).value;
  const hasScript = useComputed(() => session.workspace.value.script !== "").value;
  useEffect(() => setTab("Input"), [session.openings.value]);
  const addSample = () => {
    session.edit({ script: SAMPLE_PASS.script });
    void appendPasses(session, [SAMPLE_PASS.argument]);
  };
  useSignalEffect(() => {
    const { origin, focus } = session.revealed.value ?? {};
    if (focus && origin !== "pipeline") setTab(origin === "script" ? "JS pass" : "Input");
  });
  return (
    <section class="pane input" aria-label="Input">
      <div class="pane-head">
        <Tabs label="Editor" tabs={INPUT_TABS} value={tab} onChange={setTab} />
        {tab === "Input" && !session.showsLog.value && (
          <CheckBox checked={allowUnregistered} onChange={(on) => session.edit({ allowUnregistered: on })}>
            Allow unregistered ops
          </CheckBox>
        )}
        {tab === "Input" && !session.showsLog.value && <FactsMenu session={session} />}
        {tab === "JS pass" && !hasScript && <button onClick={addSample}>Start from a sample</button>}
      </div>
      {!session.scriptAllowed.value && (
        <p class="banner" role="alert">
          <span>JavaScript came with this text, and has not run. Read it under “JS pass” first.</span>
          <button onClick={() => session.allowScript()}>Run it</button>
        </p>
      )}
      <div class="fill" role="tabpanel" aria-label="Input" hidden={tab !== "Input"}>
        <SourceField session={session} />
      </div>
      <div class="fill" role="tabpanel" aria-label="JS pass" hidden={tab !== "JS pass"}>
        <ScriptField session={session} />
      </div>
      {!hasSteps(session) && <Problems session={session} origins={["source", "script"]} />}
    </section>
  );
}

interface OutcomeProps extends PartProps {
  /** Whether the result has taken the input's room. */
  isWide: Signal<boolean>;
}

function Outcome({ session, keeper, isWide }: OutcomeProps) {
  const [isOpen, setOpen] = useState(true);
  const openings = session.openings.value;
  const shows = useMemo(
    () => EXAMPLES.find(({ workspace }) => workspace.source === session.workspace.peek().source)?.shows,
    [openings],
  );
  useEffect(() => void (shows && (session.program.isChecked.value = true)), [openings]);
  useEffect(() => session.program.watch(), [session]);
  const panels = {
    Run: { body: <RunReport session={session} /> },
    Costs: { body: <CostsReport session={session} />, controls: <CacheChoice session={session} /> },
  };
  // Their room is kept while a run is to come, so that the result does not move when it does.
  const showsReports = isOpen && !session.showsLog.value;
  return (
    <div class={`outcome-grid${showsReports ? "" : " reports-closed"}`}>
      <Steps session={session}>
        <CheckSwitch session={session} />
        <Reduce session={session} keeper={keeper} />
      </Steps>
      <ResultPane session={session} keeper={keeper} isWide={isWide} />
      {showsReports && <Splitter label="Height of the result" axis="y" initial={68} />}
      <Reports session={session} reports={REPORTS} panels={panels} suggested={shows} onOpen={() => setOpen(true)}>
        <IconButton
          icon={isOpen ? "down" : "up"}
          label={isOpen ? "Hide the reports" : "Show the reports"}
          onClick={() => setOpen(!isOpen)}
        />
      </Reports>
    </div>
  );
}

const RESULT_TABS = ["IR", "Control flow", "Compare", "LLVM IR"] as const;
/** In a narrower window, the input gives its room to a view of two sides. */
const ROOM_FOR_ALL = 2000;

function ResultPane({ session, keeper, isWide }: OutcomeProps) {
  const [picked, pick] = useState<(typeof RESULT_TABS)[number]>("IR");
  const showsLog = session.showsLog.value;
  const isLowered = useIsLowered(session);
  const tabs = RESULT_TABS.filter((tab) =>
    showsLog ? tab === "IR" || tab === "Compare" : isLowered || tab !== "LLVM IR",
  );
  const tab = tabs.includes(picked) ? picked : "IR";
  const showsTwoSides = tab === "Compare" || (tab === "IR" && session.layout.value === "split");
  useEffect(() => void (isWide.value = showsTwoSides && innerWidth < ROOM_FOR_ALL), [showsTwoSides]);
  return (
    <section class="pane result-pane" aria-label="Result">
      <div class="pane-head">
        <Tabs label="View" tabs={tabs} value={tab} onChange={pick} />
        <div class="controls">
          {tab === "IR" && <LayoutChoice session={session} />}
          {showsLog && tab === "IR" && <LogTools session={session} keeper={keeper} />}
          {!showsLog && (tab === "IR" || tab === "Compare") && <PrintMenu session={session} />}
          <span class="widen">
            <IconButton
              icon="sidebar"
              label={isWide.value ? "Show the input" : "Hide the input"}
              onClick={() => (isWide.value = !isWide.value)}
            />
          </span>
        </div>
      </div>
      <div class="fill" role="tabpanel" aria-label={tab}>
        <ChunkPicker session={session} />
        <RunStatus session={session} />
        {hasSteps(session) && <Problems session={session} origins={["source", "script"]} />}
        <Verdict session={session} />
        {tab === "IR" && <IrView session={session} />}
        {tab === "Control flow" && <Graph session={session} />}
        {tab === "Compare" && (showsLog ? <LogCompare session={session} /> : <Compare session={session} />)}
        {tab === "LLVM IR" && <LlvmIrView session={session} />}
      </div>
    </section>
  );
}
