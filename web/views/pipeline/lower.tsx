// Appends the passes that the pipeline's output still needs to be in the llvm dialect.

import type { Lowering } from "passlab/engine";
import { useState } from "preact/hooks";
import { Icon } from "../controls/icon";
import type { Session } from "../session";
import { describeError, plural } from "../text/format";
import { appendPasses } from "./append";

const LABEL = "Lower to LLVM";
const MOST_NAMED = 6;

export function LowerButton({ session }: { session: Session }) {
  const [isBusy, setBusy] = useState(false);
  const click = async () => {
    if (isBusy) return;
    setBusy(true);
    await lower(session).catch((error: unknown) => {
      session.notice.value = { text: `Could not lower to LLVM: ${describeError(error)}.` };
    });
    setBusy(false);
  };
  return (
    <button
      class="quiet lower"
      aria-label={LABEL}
      aria-busy={isBusy}
      title="Append the passes that the output still needs"
      onClick={click}
    >
      <Icon name="lower" />
      <span class="wide-only">{LABEL}</span>
    </button>
  );
}

async function lower(session: Session): Promise<void> {
  await session.settle();
  const run = session.wholeRun.value;
  if (!run) throw new Error("the pipeline must succeed first");
  const { pipeline } = session.workspace.value;
  const lowering = await session.ask((signal) => run.passesToLlvm({ signal }));
  if (lowering.passes.length === 0) {
    session.notice.value = { text: describe(lowering) };
    return;
  }
  await appendPasses(session, lowering.passes);
  session.select(undefined);
  session.notice.value = { text: describe(lowering), undo: () => session.edit({ pipeline }) };
}

function describe({ passes, remaining }: Lowering): string {
  const added = passes.length > 0 ? `Added ${plural(passes.length, "pass", "passes")}.` : "";
  if (remaining.length === 0) return added || "The output is in the llvm dialect already.";
  const more = remaining.length > MOST_NAMED ? ` and ${remaining.length - MOST_NAMED} more` : "";
  return `${added} These could not be lowered: ${remaining.slice(0, MOST_NAMED).join(", ")}${more}.`.trim();
}
