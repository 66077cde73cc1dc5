// The top bar: ways to bring work in, the engine's state, and ways to take work out.

import { useState } from "preact/hooks";
import { IconButton } from "../views/controls/buttons";
import { Menu, MenuItem } from "../views/controls/menu";
import type { Session } from "../views/session";
import { plural } from "../views/text/format";
import { listDrafts, removeDraft, saveDraft, type Draft } from "./drafts";
import { EXAMPLES } from "./examples";
import { ExportMenu, ShareButton } from "./exports";
import { chooseFile, chooseFolder, openFile } from "./files";
import type { Keeper } from "./keeper";
import { toggleTheme } from "./theme";
import { warmUp } from "./warm-up";

export function Header({ session, keeper }: { session: Session; keeper: Keeper }) {
  return (
    <header>
      <h1>
        <img src="./icon.svg" alt="" width="20" height="20" />
        passlab
      </h1>
      <div class="actions">
        <Menu label="Examples">
          {EXAMPLES.map((example) => (
            <MenuItem title={example.title} hint={example.lesson} onClick={() => keeper.openExample(example)} />
          ))}
        </Menu>
        <Menu label="Open">
          <MenuItem
            title="Open a file…"
            hint="IR, a lit test, a crash reproducer, an IR dump log, a trace or a shared file"
            onClick={() => {
              chooseFile((file) => openFile(file, session, keeper));
              warmUp(session);
            }}
          />
          <MenuItem
            title="Open a folder of dumps…"
            hint="What --mlir-print-ir-tree-dir wrote; a zip of it opens as a file"
            onClick={() => chooseFolder((folder) => openFile(folder, session, keeper))}
          />
          <Drafts session={session} keeper={keeper} />
        </Menu>
        <ExportMenu session={session} />
        <a class="button quiet" href="./manual/playground.html">
          Manual
        </a>
      </div>
      <EngineState session={session} />
      <IconButton icon="theme" label="Switch between light and dark" onClick={toggleTheme} />
      <ShareButton session={session} />
    </header>
  );
}

function Drafts({ session, keeper }: { session: Session; keeper: Keeper }) {
  const [drafts, setDrafts] = useState(listDrafts);
  if (drafts.length === 0) return null;
  const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
  const forget = (draft: Draft) => {
    removeDraft(draft);
    setDrafts(listDrafts());
    const undo = () => {
      if (!saveDraft(draft)) session.notice.value = { text: `There is no room for ${draft.title}.`, undo };
    };
    session.notice.value = { text: `Forgot ${draft.title}.`, undo };
  };
  return (
    <>
      <h3>Recent work, kept in this browser</h3>
      {drafts.map((draft) => (
        <div class="draft" key={draft.id}>
          <MenuItem
            title={`${draft.title} · ${dates.format(draft.savedAt)}`}
            hint={draft.pipeline}
            onClick={() => keeper.openDraft(draft)}
          />
          {keeper.isOpen(draft) ? (
            <small>open</small>
          ) : (
            <IconButton icon="close" label={`Forget ${draft.title}`} onClick={() => forget(draft)} />
          )}
        </div>
      ))}
    </>
  );
}

function EngineState({ session }: { session: Session }) {
  const [activity, threads] = [session.activity.value, session.threads.value];
  const why = crossOriginIsolated
    ? "Passes run in WebAssembly, with functions spread over this many threads"
    : "Threads need a cross-origin isolated page, and this one is not";
  return (
    <div class="engine-state" data-activity={activity}>
      {(activity === "running" || activity === "loading") && (
        <span class="busy">
          <span class="wide-only">{activity === "loading" ? "Loading…" : "Running…"}</span>
          <button onClick={() => session.cancel()}>Cancel</button>
        </span>
      )}
      {threads !== undefined && (
        <span class="threads" title={why}>
          {plural(threads, "thread")}
        </span>
      )}
    </div>
  );
}
