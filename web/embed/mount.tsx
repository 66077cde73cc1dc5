// The views inside an embed, and the one engine that all embeds on a page share.

import { Engine } from "passlab/engine";
import { render } from "preact";
import { NoticeBar } from "../views/controls/notice";
import { PipelineField, SourceField } from "../views/editor/fields";
import { Problems } from "../views/editor/problems";
import { EMPTY_WORKSPACE } from "../views/link";
import { REPORTS, Reports } from "../views/reports/reports";
import { IrView, LayoutChoice, PrintMenu } from "../views/result/ir-view";
import { RunStatus } from "../views/result/status";
import { Session } from "../views/session";
import { Steps } from "../views/steps/steps";
import { styleSheet } from "../views/style/sheet";
import { dedent } from "../views/text/dedent";
import type { PlaygroundOptions } from "./embed";
import styles from "./embed.css?inline";

const DEFAULT_VIEWS = "pipeline input steps result";
const VIEWS = [...DEFAULT_VIEWS.split(" "), ...REPORTS.map((report) => report.toLowerCase())];
const DEFAULT_PIPELINE = "builtin.module(canonicalize)";

let engine: Engine | undefined;

/** Takes over `root`, and returns the function that shows it with the element's attributes. */
export function mount(root: ShadowRoot, text: string): (options: PlaygroundOptions) => void {
  const session = new Session((engine ??= new Engine()));
  const source = dedent(text);
  root.adoptedStyleSheets = [...root.adoptedStyleSheets, styleSheet(styles)];
  root.replaceChildren();
  // Doc sites bind plain letters, and from outside the shadow root they cannot tell that the reader is typing.
  for (const type of ["keydown", "keypress", "keyup"]) root.addEventListener(type, (event) => event.stopPropagation());
  let shown: PlaygroundOptions | undefined;
  return (options) => {
    if (!shown) void start(session, source, options.pipeline);
    else if (options.pipeline !== shown.pipeline) session.edit({ pipeline: options.pipeline ?? DEFAULT_PIPELINE });
    shown = options;
    render(<Embed session={session} options={options} />, root);
  };
}

async function start(session: Session, source: string, pipeline: string | undefined): Promise<void> {
  const ownPipeline = () => session.commandIn(source)?.pipeline ?? DEFAULT_PIPELINE;
  const shown = (session.workspace.value = { ...EMPTY_WORKSPACE, source, pipeline: pipeline ?? ownPipeline() });
  if (pipeline === undefined) {
    // A pass given as a flag gets its anchor from the registry.
    await session.learnPasses();
    if (session.workspace.value === shown) session.edit({ pipeline: ownPipeline() });
  }
  await session.runNow();
}

function Embed({ session, options }: { session: Session; options: PlaygroundOptions }) {
  const views = (options.views ?? DEFAULT_VIEWS).toLowerCase().split(/[\s,]+/);
  const reports = REPORTS.filter((report) => views.includes(report.toLowerCase()));
  const unknown = views.filter((view) => view !== "" && !VIEWS.includes(view));
  const run = session.timeline.value?.run;
  return (
    <div class="frame">
      <div class="passlab embed" data-theme={options.theme}>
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
        {views.includes("input") && (
          <div class="pane input">
            <SourceField key={options.readonly} session={session} readOnly={options.readonly} />
          </div>
        )}
        <Problems session={session} origins={["pipeline", "source"]} />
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
        <NoticeBar session={session} />
      </div>
    </div>
  );
}
