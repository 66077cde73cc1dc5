// Runs a second pipeline on the same input, and sets the two outputs side by side.

import type { IrText, PrintOptions, Run } from "passlab/engine";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { useQuery } from "../controls/query";
import { Table, type TableData } from "../controls/table";
import { alignByText } from "../diff/text";
import { RivalField } from "../editor/fields";
import { LeftOut } from "../import/command-bar";
import { pacer } from "../pacer";
import type { Session } from "../session";
import { formatCount, formatDelta, formatTime, plural } from "../text/format";
import { ChangeCounts, Listing } from "./listing";

const OP_NAME = /\s*(?:%[^=\n]*= )?"?([\w.$]*)/y;
const OPS_PER_PAUSE = 4096;

export function Compare({ session }: { session: Session }) {
  const [run, print] = [session.run.value, session.print.value];
  const { pipeline, rival } = session.workspace.value;
  useLayoutEffect(() => {
    if (rival === "") session.edit({ rival: pipeline });
  }, []);
  const query = useQuery(
    async (signal) => {
      if (!run?.trace.succeeded) return undefined;
      const { run: other, diagnostics } = await session.runRival(run, signal);
      return {
        other,
        diagnostics,
        outputs: other.trace.succeeded ? await compareOutputs(run, other, print) : undefined,
      };
    },
    [run, rival, print],
  );
  const { other, diagnostics, outputs } = query.value ?? {};
  const located = useMemo(() => diagnostics?.filter(({ origin }) => origin === "pipeline"), [diagnostics]);
  const error = query.error ?? diagnostics?.find(({ severity }) => severity === "error")?.message;

  return (
    <>
      <div class="rival">
        <h3>Pipeline B</h3>
        <RivalField session={session} diagnostics={located} />
      </div>
      <LeftOut command={session.commands.pasted.rival.value} pasted={session.commands.pasted.rival} />
      {error && (
        <p class="banner error" role="alert">
          {error}
        </p>
      )}
      {run?.trace.succeeded === false && <p class="empty">Pipeline A must succeed before it can be compared.</p>}
      {run && other && outputs && (
        <>
          <div class="caption">
            <Totals name="A" run={run} />
            <Totals name="B" run={other} />
            <ChangeCounts counts={outputs.alignment.counts} />
            {outputs.alignment.rows.every(({ mark }) => mark === "same") && <small>The outputs are the same.</small>}
          </div>
          <div class="fill" aria-busy={query.pending}>
            <Listing label="Outputs of A and B" alignment={outputs.alignment} layout="split" />
          </div>
          {outputs.opCounts.rows.length > 0 && <Table label="Op counts that differ" data={outputs.opCounts} />}
        </>
      )}
    </>
  );
}

function Totals({ name, run: { trace } }: { name: string; run: Run }) {
  return (
    <span>
      <b>{name}</b> {plural(trace.root?.opsAfter ?? 0, "op")} in {formatTime(trace.root?.time ?? 0)}
    </span>
  );
}

async function compareOutputs(first: Run, second: Run, print: PrintOptions) {
  const [a, b] = [await first.ir("output", print), await second.ir("output", print)];
  const [inA, inB] = [await countOps(a), await countOps(b)];
  const opCounts: TableData = {
    columns: [
      { title: "Op" },
      { title: "In A", format: formatCount },
      { title: "In B", format: formatCount },
      { title: "Difference", format: formatDelta },
    ],
    rows: [...new Set([...inA.keys(), ...inB.keys()])].sort().flatMap((name) => {
      const [left, right] = [inA.get(name) ?? 0, inB.get(name) ?? 0];
      return left === right ? [] : [{ cells: [name, left, right, right - left] }];
    }),
  };
  return { alignment: await alignByText(a.text, b.text), opCounts };
}

async function countOps({ text, from }: IrText): Promise<Map<string, number>> {
  const pace = pacer();
  const counts = new Map<string, number>();
  for (const [index, start] of from.entries()) {
    OP_NAME.lastIndex = start;
    const name = OP_NAME.exec(text)?.[1] ?? "";
    counts.set(name, (counts.get(name) ?? 0) + 1);
    if (index % OPS_PER_PAUSE === 0) await pace();
  }
  return counts;
}
