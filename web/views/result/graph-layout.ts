// Places the blocks of a control-flow graph. It brings in dagre, and so is loaded on demand.

import { graphlib, layout } from "@dagrejs/dagre";
import type { ControlFlowBlock } from "passlab/engine";
import { blockTexts } from "./block-text";

interface Point {
  x: number;
  y: number;
}

export interface Drawing {
  width: number;
  height: number;
  lineHeight: number;
  blocks: (Point & { width: number; height: number; lines: string[] })[];
  /** An edge's point is the middle of its label. */
  edges: (Point & { path: string; goesBack: boolean; label?: string })[];
}

const LINE_HEIGHT = 17;
const CHARACTER_WIDTH = 7.3;
const PADDING = 10;
const MOST_CASES = 6;
/** How far the edge from a block to itself stands out from its right side. */
const LOOP_REACH = 24;

/** `func` is the printed function that `blocks` belong to. */
export function draw(blocks: ControlFlowBlock[], func: string): Drawing {
  const texts = blockTexts(func, blocks[0]?.label ?? "");
  const graph = new graphlib.Graph();
  const size = { marginx: 16, marginy: 16, ranksep: 30, nodesep: 24, width: 0, height: 0 };
  graph.setGraph(size);
  // dagre writes positions into the objects that it is given.
  const boxes = blocks.map(({ label }, index) => {
    const lines = texts[index] ?? [label];
    const width = Math.max(...lines.map(({ length }) => length)) * CHARACTER_WIDTH + 2 * PADDING;
    const box = { x: 0, y: 0, width, height: lines.length * LINE_HEIGHT + PADDING + 2, lines };
    graph.setNode(String(index), box);
    return box;
  });
  const routes = blocks.flatMap((block, from) =>
    edgesOf(block).map(({ to, label }) => {
      const width = widthOf(label) + (to === from ? LOOP_REACH : 0);
      const room = width > 0 && { width, height: LINE_HEIGHT, labelpos: "c" };
      const route = { points: [] as Point[], x: 0, y: 0, ...room };
      graph.setEdge(String(from), String(to), route);
      return { route, label, loopsOn: to === from ? boxes[from] : undefined };
    }),
  );
  layout(graph);
  const edges = routes.map(({ route: { points, x, y }, label, loopsOn }) => {
    if (loopsOn) return loopBeside(loopsOn, label);
    return { x, y, label, path: curveThrough(points), goesBack: (points.at(-1)?.y ?? 0) <= (points[0]?.y ?? 0) };
  });
  return {
    width: Math.max(size.width, ...edges.map(({ x, label }) => x + widthOf(label) / 2 + size.marginx)),
    height: size.height,
    lineHeight: LINE_HEIGHT,
    blocks: boxes.map((box) => ({ ...box, x: box.x - box.width / 2, y: box.y - box.height / 2 })),
    edges,
  };
}

const widthOf = (label = "") => label.length * CHARACTER_WIDTH;

/** One edge to each successor, with the labels of all the cases that lead there. */
function edgesOf({ successors, edgeLabels }: ControlFlowBlock): { to: number; label?: string }[] {
  const cases = new Map<number, string[]>(successors.map((to) => [to, []]));
  edgeLabels.forEach((label, number) => cases.get(successors[number] ?? -1)?.push(label));
  return [...cases].map(([to, labels]) => {
    const shown = labels.length > MOST_CASES ? [...labels.slice(0, MOST_CASES - 1), "…"] : labels;
    return { to, label: shown.join(", ") || undefined };
  });
}

/** dagre keeps room for such an edge, but its points do not touch the block. `x` and `y` are the block's middle. */
function loopBeside({ x, y, width }: Point & { width: number }, label: string | undefined): Drawing["edges"][number] {
  const side = x + width / 2;
  const far = side + LOOP_REACH;
  const path = `M${side},${y + 10}C${far},${y + 20} ${far},${y - 20} ${side},${y - 10}`;
  return { x: far + widthOf(label) / 2, y, label, path, goesBack: true };
}

function curveThrough(points: Point[]): string {
  return points
    .map(({ x, y }, index) => {
      const next = points[index + 1];
      if (index === 0 || !next) return `${index === 0 ? "M" : "L"}${x},${y}`;
      return `Q${x},${y} ${(x + next.x) / 2},${(y + next.y) / 2}`;
    })
    .join("");
}
