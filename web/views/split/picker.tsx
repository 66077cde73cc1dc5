// Chooses the chunk whose result is shown, and says which chunks changed or failed.

import type { ChunkResult } from "passlab/engine";
import { useMemo } from "preact/hooks";
import { IconButton } from "../controls/buttons";
import type { Session } from "../session";
import { formatCount } from "../text/format";

export function ChunkPicker({ session }: { session: Session }) {
  const chunks = session.chunks.all.value;
  const results = session.chunks.results.value;
  const index = session.chunks.index.value;
  const options = useMemo(
    () =>
      chunks.map(({ symbol, line, isBlank }, at) => {
        const name = symbol === undefined ? `line ${line}` : `@${symbol}`;
        const state = isBlank ? "empty" : results?.[at]?.outcome;
        return <option value={at}>{[`${at + 1} of ${chunks.length}`, name, state].filter(Boolean).join(" · ")}</option>;
      }),
    [chunks, results],
  );
  if (chunks.length === 0 || session.showsLog.value) return null;

  const step = (by: number) => void select(session, (index + by + chunks.length) % chunks.length);
  const tally = (wanted: ChunkResult["outcome"]) => {
    const found = results?.flatMap(({ outcome }, at) => (outcome === wanted ? at : [])) ?? [];
    const next = found.find((at) => at > index) ?? found[0];
    return (
      next !== undefined && (
        <button class={`link ${wanted}`} title="Go to the next one" onClick={() => void select(session, next)}>
          {formatCount(found.length)} {wanted}
        </button>
      )
    );
  };
  return (
    <div class="chunk-picker" role="group" aria-label="Chunks">
      <label>
        Chunk
        <select value={index} onChange={(event) => void select(session, Number(event.currentTarget.value))}>
          {options}
        </select>
      </label>
      <IconButton icon="left" label="Previous chunk" onClick={() => step(-1)} />
      <IconButton icon="right" label="Next chunk" onClick={() => step(1)} />
      {tally("changed")}
      {tally("unchanged")}
      {tally("failed")}
    </div>
  );
}

async function select(session: Session, index: number): Promise<void> {
  const { chunks } = session;
  chunks.index.value = index;
  const range = chunks.current.value?.range;
  await session.runNow();
  if (range && range === chunks.current.value?.range)
    session.revealed.value = { origin: "source", range, focus: false };
}
