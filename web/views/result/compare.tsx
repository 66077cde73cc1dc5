// Runs a second pipeline on the same input, and sets the two outputs side by side.

import type { Run } from "passlab/engine";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { useQuery } from "../controls/query";
import { Table } from "../controls/table";
import { RivalField } from "../editor/fields";
import { LeftOut } from "../import/command-bar";
import type { Session } from "../session";
import { formatTime, plural } from "../text/format";
import { compareOutputs } from "./comparison";
import { ChangeCounts, Listing } from "./listing";

export function Compare({ session }: { session: Session }) {
  const [run, print] = [session.run.value, session.print.value];
  const label = session.target.value?.label;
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
        outputs: other.trace.succeeded ? await compareOutputs(run, other, print, label) : undefined,
      };
    },
    [run, rival, print, label],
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
            <Totals name="A" ops={outputs.ops[0]} run={label ? undefined : run} />
            <Totals name="B" ops={outputs.ops[1]} run={label ? undefined : other} />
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

/** A run's time is that of the whole module, so one function goes without. */
function Totals({ name, ops, run }: { name: string; ops: number; run: Run | undefined }) {
  return (
    <span>
      <b>{name}</b> {plural(ops, "op")}
      {run && ` in ${formatTime(run.trace.root?.time ?? 0)}`}
    </span>
  );
}
