// The control-flow graph of the selected function, after the selected step.

import type { Moment, PrintOptions, Run } from "passlab/engine";
import { useId } from "preact/hooks";
import { useQuery } from "../controls/query";
import type { Session } from "../session";
import { formatCount, plural } from "../text/format";
import { momentsOf, type TargetItem } from "../timeline";
import { CodeLine } from "./code-line";
import type { Drawing } from "./graph-layout";

/** The layout runs on the page's thread, and takes too long past this. */
const MOST_BLOCKS = 120;
/** With no function selected, the first that has a body is drawn, if it is among this many. */
const MOST_TRIED = 50;

export function Graph({ session }: { session: Session }) {
  const [timeline, step, target] = [session.timeline.value, session.step.value, session.target.value];
  const { keepValueNames } = session.print.value;
  const run = timeline?.run;
  const targets = target ? [target] : (timeline?.targets.slice(0, MOST_TRIED) ?? []);
  const { value, error, pending } = useQuery(
    () => run && step && drawFirst(targets, run, momentsOf(step.key)[1], { keepValueNames }),
    [run, step?.key, target, keepValueNames],
  );
  if (error) return <p class="empty">{error}</p>;
  if (!run || !value) return null;
  const { label, drawing } = value;
  const summary = `${label}: ${plural(drawing.blocks.length, "block")}`;
  return (
    <>
      <div class="caption">
        <span>{summary}</span>
        {drawing.blocks.length === 1 && <small>Structured loops stay in one block until convert-scf-to-cf.</small>}
      </div>
      <div class="graph" role="group" aria-label="Control flow" aria-busy={pending} tabIndex={0}>
        <Picture drawing={drawing} label={summary} />
      </div>
    </>
  );
}

async function drawFirst(targets: TargetItem[], run: Run, moment: Moment, print: PrintOptions) {
  for (const { ids, label } of targets) {
    for (const target of ids) {
      const { blocks } = await run.controlFlow(moment, target);
      if (blocks.length === 0) continue;
      if (blocks.length > MOST_BLOCKS) {
        throw new Error(`${label} has ${formatCount(blocks.length)} blocks; at most ${MOST_BLOCKS} are drawn.`);
      }
      const [{ draw }, { text }] = await Promise.all([import("./graph-layout"), run.ir(moment, { ...print, target })]);
      return { label, drawing: draw(blocks, text) };
    }
  }
  throw new Error("There is no function body to draw at this step.");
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
      {edges.map(({ path, goesBack, label, x, y }) => (
        <>
          <path class={goesBack ? "edge back" : "edge"} d={path} marker-end={`url(#${arrow})`} />
          {label && (
            <text x={x} y={y}>
              {label}
            </text>
          )}
        </>
      ))}
      {blocks.map(({ x, y, width, height, lines }) => (
        <foreignObject {...{ x, y, width, height }}>
          <div class="block" style={{ lineHeight: `${lineHeight}px` }}>
            {lines.map((line) => (
              <CodeLine text={line} />
            ))}
          </div>
        </foreignObject>
      ))}
    </svg>
  );
}
