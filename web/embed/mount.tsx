// Binds an embed's attributes to a session, on an engine that it shares with the page's other embeds.

import { signal } from "@preact/signals";
import { Engine } from "passlab/engine";
import { render } from "preact";
import { EMPTY_WORKSPACE } from "../views/link";
import { Session } from "../views/session";
import { styleSheet } from "../views/style/sheet";
import { dedent } from "../views/text/dedent";
import type { PlaygroundOptions } from "./embed";
import styles from "./embed.css?inline";
import { scriptOf, type SharedScript } from "./scripts";
import { Embed } from "./views";

const DEFAULT_PIPELINE = "builtin.module(canonicalize)";

/** A worker serves one script, so each has an engine of its own. */
const engines = new Map<SharedScript | undefined, Engine>();

/** Resolves once the engine has the module that this text needs. After a failure, the next call tries again. */
export async function loadEngine(source: string, { pipeline, script: id }: PlaygroundOptions): Promise<Engine> {
  const script = scriptOf(id);
  const engine = engines.get(script) ?? new Engine();
  engines.set(script, engine);
  await engine.readSource({ source, pipeline, script: script?.text.value });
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
  let stopSharing: (() => void) | undefined;
  const takePipeline = async (given: string | undefined) => {
    const pipeline = given ?? (await ownPipeline(session, source));
    if (shown?.pipeline !== given) return;
    authored.value = { ...authored.value, pipeline };
    session.edit({ pipeline });
    await session.runNow();
  };
  return (options) => {
    const before = shown;
    const isNew = (name: keyof PlaygroundOptions) => !before || options[name] !== before[name];
    shown = options;
    if (isNew("rival")) {
      authored.value = { ...authored.value, rival: options.rival ?? "" };
      session.edit({ rival: authored.value.rival });
    }
    if (isNew("script")) {
      const script = scriptOf(options.script);
      authored.value = { ...authored.value, script: script?.authored ?? "" };
      stopSharing?.();
      session.workspace.value = { ...session.workspace.value, script: script?.text.value ?? "" };
      stopSharing = script && share(script, session);
    }
    if (isNew("pipeline")) void takePipeline(options.pipeline);
    else if (isNew("script")) void session.runNow();
    render(<Embed session={session} options={options} authored={authored} host={root.host} />, root);
  };
}

async function ownPipeline(session: Session, source: string): Promise<string> {
  return (await session.commands.firstIn(source))?.pipeline ?? DEFAULT_PIPELINE;
}

/** Keeps a session's script and the shared one the same, until the function that this returns is called. */
function share({ text }: SharedScript, session: Session): () => void {
  const stops = [
    text.subscribe((script) => script !== session.workspace.value.script && session.edit({ script })),
    session.workspace.subscribe(({ script }) => (text.value = script)),
  ];
  return () => stops.forEach((stop) => stop());
}
