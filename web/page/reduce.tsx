// The Reduce button: it shrinks the input and the pipeline while their failure stays.

import type { Reduction, ReductionProgress } from "passlab/engine";
import { useEffect, useState } from "preact/hooks";
import { Menu } from "../views/controls/menu";
import { download } from "../views/export/download";
import type { Session } from "../views/session";
import { describeError, plural } from "../views/text/format";
import type { Keeper } from "./keeper";

const sizeOf = ({ ops, passes }: ReductionProgress) => `${plural(ops, "op")} and ${plural(passes, "pass", "passes")}`;

export function Reduce({ session, keeper }: { session: Session; keeper: Keeper }) {
  const [search, setSearch] = useState<AbortController>();
  const [progress, setProgress] = useState<ReductionProgress>();
  const workspace = session.workspace.value;
  // Its result must never replace a text that it did not come from.
  useEffect(() => () => search?.abort(), [search]);
  useEffect(() => setSearch(undefined), [workspace]);
  const run = session.run.value;

  const start = async (text?: string) => {
    const controller = new AbortController();
    const { signal } = controller;
    setSearch(controller);
    setProgress(undefined);
    try {
      await session.settle();
      const options = { ...session.program.call.value, text };
      const reduction = await session.run.value?.reduce(options, { signal, onProgress: setProgress });
      if (reduction && !signal.aborted && workspace === session.workspace.value) await open(reduction, session, keeper);
    } catch (error) {
      if (!signal.aborted) session.notice.value = { text: `Could not reduce: ${describeError(error)}` };
    } finally {
      setSearch((current) => (current === controller ? undefined : current));
    }
  };

  if (search) {
    return (
      <>
        <button onClick={() => setSearch(undefined)}>Stop reducing</button>
        <small class="reducing" role="status">
          {progress ? `${sizeOf(progress)}, after ${plural(progress.tries, "try", "tries")}` : "Finding the failure…"}
        </small>
      </>
    );
  }
  if (!run?.trace.root) return null;
  if (!run.trace.succeeded || session.program.worst.value?.verdict === "changed") {
    return (
      <button title="Shrink the input and the pipeline while this failure stays" onClick={() => start()}>
        Reduce
      </button>
    );
  }
  return session.program.isChecked.value ? <TextToKeep onChoose={start} /> : null;
}

function TextToKeep({ onChoose }: { onChoose: (text: string) => void }) {
  const [text, setText] = useState("");
  return (
    <Menu label="Reduce to a text">
      <label class="field">
        The output must keep
        <input
          type="text"
          onInput={(event) => setText(event.currentTarget.value)}
          onKeyDown={(event) => event.key === "Enter" && text && onChoose(text)}
        />
        <button disabled={!text} onClick={() => onChoose(text)}>
          Start
        </button>
      </label>
    </Menu>
  );
}

async function open({ source, pipeline, test, before, after }: Reduction, session: Session, keeper: Keeper) {
  const previous = session.workspace.value;
  const call = session.program.call.value;
  const text = `Reduced ${sizeOf(before)} to ${sizeOf(after)}.`;
  if (!(await keeper.openText({ source, pipeline }, text))) return;
  session.program.call.value = call;
  const caveat = previous.script.trim()
    ? " passlab-opt has no JS passes, so a test that names one needs its port."
    : "";
  const undo = session.notice.value?.undo ?? (() => void keeper.openText(previous, "Your text is back."));
  // Taking the offer dismisses the notice, which still holds the way back.
  const save = () => {
    download("reduced.mlir", test);
    session.notice.value = { text: `Saved the test as reduced.mlir.${caveat}`, undo, stays: true };
  };
  session.notice.value = { text, undo, offer: { label: "Save the test", accept: save }, stays: true };
}
