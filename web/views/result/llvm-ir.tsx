// The run's output as LLVM IR. A click on a line tells of the op that it stands for.

import type { LlvmIr, Run } from "passlab/engine";
import { useMemo, useState } from "preact/hooks";
import { useQuery } from "../controls/query";
import { ABSENT, type Alignment } from "../diff/alignment";
import { download } from "../export/download";
import type { Session } from "../session";
import { describeError } from "../text/format";
import { Lines } from "../text/lines";
import { llvmTokens } from "../text/tokens";
import { Listing } from "./listing";
import { Why } from "./why";

/** LLVM IR lists every element of an array, even of a splat. The file has them all. */
const SHOWN_ELEMENTS = 1024;

/** Whether the result is all of the llvm dialect. The answer for the last run stands until there is a new one. */
export function useIsLowered(session: Session): boolean {
  const run = session.timeline.value?.run;
  return useQuery(() => run?.isLowered(), [run]).value === true;
}

export function LlvmIrView({ session }: { session: Session }) {
  const run = session.timeline.value?.run;
  const { value, error, pending } = useQuery(() => run?.llvmIr({ largeElementsLimit: SHOWN_ELEMENTS }), [run]);
  const alignment = useMemo(() => value && alone(value), [value]);
  const [failure, setFailure] = useState<{ run: Run; message: string }>();
  if (!run) return null;

  const save = async () => {
    try {
      const { text, diagnostics } = await run.llvmIr();
      if (text) download("output.ll", text);
      else setFailure({ run, message: diagnostics[0]?.message ?? "" });
    } catch (error) {
      setFailure({ run, message: describeError(error) });
    }
  };
  const fault = error ?? (failure?.run === run ? failure.message : undefined);
  return (
    <>
      <div class="caption">
        <span>
          The output, as <code>mlir-translate --mlir-to-llvmir</code> writes it
        </span>
        {!!value?.text && <button onClick={save}>Download</button>}
      </div>
      {fault && <p class="banner error">{fault}</p>}
      {value?.diagnostics.map(({ severity, message, range }) => (
        <p class={`banner ${severity}`}>
          <span>{message}</span>
          {range && (
            <button onClick={() => (session.revealed.value = { origin: "source", range, focus: true })}>
              Show in the input
            </button>
          )}
        </p>
      ))}
      <div class={`fill${session.isStale.value ? " stale" : ""}`} aria-busy={pending}>
        {alignment && (
          <Listing
            label="LLVM IR"
            alignment={alignment}
            layout="result"
            tokenizer={llvmTokens}
            op={session.op.value}
            onPick={(op) => (session.op.value = op)}
          />
        )}
      </div>
      <Why session={session} run={run} />
    </>
  );
}

function alone({ text, ops }: LlvmIr): Alignment {
  const lines = new Lines(text);
  return {
    before: new Lines(""),
    after: lines,
    rows: Array.from({ length: lines.count }, (_, after) => ({ mark: "same", before: ABSENT, after })),
    counts: { added: 0, removed: 0, changed: 0, moved: 0 },
    opAt: (_, line) => ops[line],
  };
}
