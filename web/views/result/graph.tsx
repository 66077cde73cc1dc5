// The control-flow graph of the selected function, after the selected step.

import type { Moment, Run } from "passlab/engine";
import { useId } from "preact/hooks";
import { useQuery } from "../controls/query";
import type { Session } from "../session";
import { formatCount, plural } from "../text/format";
import { momentsOf } from "../timeline";
import type { Drawing } from "./graph-layout";

/** The layout runs on the page's thread, and takes too long past this. */
const MOST_BLOCKS = 120;

export function Graph({ session }: { session: Session }) {
  const [timeline, step] = [session.timeline.value, session.step.value];
  const target = session.target.value ?? timeline?.targets[0];
  const run = timeline?.run;
  const { value: drawing, error } = useQuery(
    () => run && step && target && drawingOf(run, momentsOf(step.key)[1], target.id),
    [run, step?.key, target],
  );
  if (!run) return null;
  if (!target) return <p class="empty">The input has no function to draw.</p>;
  if (error) return <p class="empty">{error}</p>;
  if (!drawing) return null;
  const summary = `${target.label}: ${plural(drawing.blocks.length, "block")}`;
  return (
    <>
      <div class="caption">
        <span>{summary}</span>
        {drawing.blocks.length === 1 && <small>Structured loops stay in one block until convert-scf-to-cf.</small>}
      </div>
      <div class="graph" role="group" aria-label="Control flow" tabIndex={0}>
        <Picture drawing={drawing} label={summary} />
      </div>
    </>
  );
}

async function drawingOf(run: Run, moment: Moment, target: number): Promise<Drawing> {
  const graph = await run.controlFlow(moment, target);
  const { length } = graph.blocks;
  if (length === 0) throw new Error("The function has no body at this step.");
  if (length > MOST_BLOCKS)
    throw new Error(`The function has ${formatCount(length)} blocks; at most ${MOST_BLOCKS} are drawn.`);
  return (await import("./graph-layout")).draw(graph);
}

function Picture({
  drawing: { width, height, lineHeight, blocks, edges },
  label,
}: {
  drawing: Drawing;
  label: string;
}) {
  const arrow = useId();
  return (
    <svg width={width} height={height} role="img" aria-label={label}>
      <marker id={arrow} viewBox="0 0 8 8" refX="8" refY="4" markerWidth="6" markerHeight="6" orient="auto">
        <path d="M0 0L8 4L0 8z" />
      </marker>
      {edges.map(({ path, goesBack }) => (
        <path class={goesBack ? "edge back" : "edge"} d={path} marker-end={`url(#${arrow})`} />
      ))}
      {blocks.map(({ x, y, width, height, lines }) => (
        <g transform={`translate(${x} ${y})`}>
          <rect width={width} height={height} rx="5" />
          {lines.map((line, index) => (
            <text x="10" y={(index + 1) * lineHeight}>
              {line}
            </text>
          ))}
        </g>
      ))}
    </svg>
  );
}
