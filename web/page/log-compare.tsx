// Sets a second log against the open one, at the first step where they differ.

import { signal } from "@preact/signals";
import { useState } from "preact/hooks";
import { useQuery } from "../views/controls/query";
import { alignDumps } from "../views/log/diff";
import { firstDivergence, resultOf } from "../views/log/divergence";
import { isLog } from "../views/log/dumps";
import { readLog, type LoggedStep } from "../views/log/read";
import { LogTimeline } from "../views/log/timeline";
import { pacer } from "../lib/engine/pacer.js";
import { ChangeCounts, Listing } from "../views/result/listing";
import type { Session } from "../views/session";
import { describeError, formatCount, plural } from "../views/text/format";
import { chooseFile, chooseFolder, textOf, type Source } from "./files";

/** It outlasts the tab, and a change of the first log. */
const second = signal<{ name: string; log: LoggedStep[] }>();

export function LogCompare({ session }: { session: Session }) {
  const timeline = session.timeline.value;
  const [a, b] = [timeline instanceof LogTimeline ? timeline.log : undefined, second.value?.log];
  const query = useQuery(
    async (signal) => {
      const found = a && b && (await firstDivergence(a, b, pacer(signal)));
      if (!found) return undefined;
      const [inA, inB] = [a[found.a ?? -1], b[found.b ?? -1]];
      // Where one log has no dump, the op is still as it was ahead of the other's pass.
      const [left, right] = [inA ? resultOf(inA) : inB?.before, inB ? resultOf(inB) : inA?.before];
      return { ...found, inA, inB, alignment: await alignDumps(left ?? "", right ?? "") };
    },
    [a, b],
  );
  const found = query.value;
  const select = (key: number | undefined) => {
    session.selectTarget(undefined);
    session.select(session.steps.value.find((step) => step.key === key));
  };
  return (
    <>
      <SecondLog />
      {query.error && <p class="banner error">{query.error}</p>}
      {!b && <p class="empty">Open or paste a second log, to see the first step at which the two differ.</p>}
      {b && !found && (
        <p class="empty">{query.pending ? "Comparing…" : "The two logs tell of the same IR at every step."}</p>
      )}
      {b && found && (
        <>
          <div class="caption divergence">
            <span>
              <b>A</b> <StepName step={found.inA} number={found.a} onClick={() => select(found.a)} />
            </span>
            <span>
              <b>B</b> <StepName step={found.inB} number={found.b} />
            </span>
            <ChangeCounts counts={found.alignment.counts} />
          </div>
          <div class="fill" aria-busy={query.pending}>
            <Listing label="The first difference of logs A and B" alignment={found.alignment} layout="split" />
          </div>
        </>
      )}
    </>
  );
}

function StepName({ step, number = 0, onClick }: { step?: LoggedStep; number?: number; onClick?: () => void }) {
  if (!step) return <>has no such step</>;
  return (
    <>
      after{" "}
      {onClick ? (
        <button class="link" onClick={onClick}>
          {step.pass}
        </button>
      ) : (
        <code>{step.pass}</code>
      )}
      {step.place.label && ` on ${step.place.label}`}
      {step.failed && ", which failed"} <small>step {formatCount(number + 1)}</small>
    </>
  );
}

function SecondLog() {
  const [state, setState] = useState<{ reading?: string; error?: string }>({});
  const read = async (name: string, text: Promise<string> | string) => {
    setState({ reading: name });
    try {
      const log = (await text).replace(/\r\n?/g, "\n");
      if (!isLog(log)) throw new Error("it has no IR dumps");
      second.value = { name, log: await readLog(log) };
      setState({});
    } catch (error) {
      setState({ error: `${name} cannot be opened: ${describeError(error)}.` });
    }
  };
  const open = (source: Source) => void read(source.name, textOf(source));
  const paste = (event: ClipboardEvent) => {
    event.preventDefault();
    void read("The pasted text", event.clipboardData?.getData("text/plain") ?? "");
  };
  const shown = second.value && `${second.value.name}, ${plural(second.value.log.length, "step")}`;
  return (
    <>
      <div class="rival second-log">
        <h3>Log B</h3>
        <input
          type="text"
          aria-label="Paste log B"
          placeholder={state.reading ? `Reading ${state.reading}…` : (shown ?? "Paste it here")}
          onPaste={paste}
          onInput={(event) => (event.currentTarget.value = "")}
        />
        <button onClick={() => chooseFile(open)}>File…</button>
        <button onClick={() => chooseFolder(open)}>Folder…</button>
      </div>
      {state.error && (
        <p class="banner error" role="alert">
          {state.error}
        </p>
      )}
    </>
  );
}
