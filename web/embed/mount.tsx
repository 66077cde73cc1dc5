// The views inside an embed, and the one engine that all embeds on a page share.

import { signal, type ReadonlySignal } from "@preact/signals";
import { Engine } from "passlab/engine";
import { render } from "preact";
import { NoticeBar } from "../views/controls/notice";
import { PipelineField, SourceField } from "../views/editor/fields";
import { Problems } from "../views/editor/problems";
import { CommandBar } from "../views/import/command-bar";
import { EMPTY_WORKSPACE, type Workspace } from "../views/link";
import { MissingPasses } from "../views/pipeline/missing";
import { REPORTS, Reports } from "../views/reports/reports";
import { IrView, LayoutChoice, PrintMenu } from "../views/result/ir-view";
import { RunStatus } from "../views/result/status";
import { Session } from "../views/session";
import { ChunkPicker } from "../views/split/picker";
import { Steps } from "../views/steps/steps";
import { styleSheet } from "../views/style/sheet";
import { dedent } from "../views/text/dedent";
import type { PlaygroundOptions } from "./embed";
import styles from "./embed.css?inline";
import { Footer, isBusy } from "./footer";

const DEFAULT_VIEWS = "pipeline input steps result";
const VIEWS = [...DEFAULT_VIEWS.split(" "), ...REPORTS.map((report) => report.toLowerCase())];
const DEFAULT_PIPELINE = "builtin.module(canonicalize)";

let shared: Engine | undefined;

/** Resolves once the engine has the module that this text needs. After a failure, the next call tries again. */
export async function loadEngine(source: string, pipeline: string | undefined): Promise<Engine> {
  const engine = (shared ??= new Engine());
  await engine.readSource({ source, pipeline });
  return engine;
}

/** Takes over `root`, and returns the function that shows it with the element's attributes. */
export function mount(root: ShadowRoot, engine: Engine, text: string): (options: PlaygroundOptions) => void {
  const session = new Session(engine);
  const source = dedent(text);
  root.adoptedStyleSheets = [...root.adoptedStyleSheets, styleSheet(styles)];
  root.replaceChildren();
  // Doc sites bind plain letters, and from outside the shadow root they cannot tell that the reader is typing.
  for (const type of ["keydown", "keypress", "keyup"]) root.addEventListener(type, (event) => event.stopPropagation());
  const authored = signal({ ...EMPTY_WORKSPACE, source });
  session.workspace.value = authored.value;
  let shown: PlaygroundOptions | undefined;
  const takePipeline = async (given: string | undefined) => {
    const pipeline = given ?? (await ownPipeline(session, source));
    if (shown?.pipeline !== given) return;
    authored.value = { ...authored.value, pipeline };
    session.edit({ pipeline });
    await session.runNow();
  };
  return (options) => {
    const isNewPipeline = !shown || options.pipeline !== shown.pipeline;
    shown = options;
    if (isNewPipeline) void takePipeline(options.pipeline);
    render(<Embed session={session} options={options} authored={authored} />, root);
  };
}

async function ownPipeline(session: Session, source: string): Promise<string> {
  return (await session.commands.firstIn(source))?.pipeline ?? DEFAULT_PIPELINE;
}

interface EmbedProps {
  session: Session;
  options: PlaygroundOptions;
  /** The text that the page's author wrote. */
  authored: ReadonlySignal<Workspace>;
}

function Embed({ session, options, authored }: EmbedProps) {
  const { source, pipeline } = session.workspace.value;
  const isEdited = source !== authored.value.source || pipeline !== authored.value.pipeline;
  const reset = () => {
    const edited = session.workspace.value;
    session.open(authored.value);
    session.notice.value = { text: "The example is as its author wrote it.", undo: () => session.open(edited) };
  };
  const views = (options.views ?? DEFAULT_VIEWS).toLowerCase().split(/[\s,]+/);
  const reports = REPORTS.filter((report) => views.includes(report.toLowerCase()));
  const unknown = views.filter((view) => view !== "" && !VIEWS.includes(view));
  const run = session.timeline.value?.run;
  return (
    <div class="frame">
      <div class="passlab embed" data-theme={options.theme} data-running={isBusy(session)}>
        {unknown.length > 0 && (
          <p class="banner error">
            There is no view “{unknown[0]}”. The views are {VIEWS.join(", ")}.
          </p>
        )}
        {views.includes("pipeline") && !session.showsLog.value && (
          <div class="pipeline-bar">
            <b class="wide-only">Pipeline</b>
            <PipelineField key={options.readonly} session={session} readOnly={options.readonly} />
          </div>
        )}
        {views.includes("pipeline") && <CommandBar session={session} readOnly={options.readonly} />}
        {views.includes("input") && (
          <div class="pane input">
            <SourceField key={options.readonly} session={session} readOnly={options.readonly} />
          </div>
        )}
        <Problems session={session} origins={["pipeline", "source"]} />
        <MissingPasses session={session} readOnly={options.readonly} />
        <ChunkPicker session={session} />
        <RunStatus session={session} />
        {session.timeline.value && (
          <div class="outcome-row">
            {views.includes("steps") && <Steps session={session} />}
            {views.includes("result") && (
              <div class="pane result-pane">
                <div class="pane-head">
                  <LayoutChoice session={session} />
                  <span class="spacer" />
                  {run && <PrintMenu session={session} />}
                </div>
                <IrView session={session} />
              </div>
            )}
          </div>
        )}
        {reports.length > 0 && <Reports session={session} reports={reports} />}
        <Footer session={session} playground={options.playground} onReset={isEdited ? reset : undefined} />
        <NoticeBar session={session} />
      </div>
    </div>
  );
}
