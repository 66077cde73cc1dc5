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
const BRANCH_LABELS = ["true", "false"];

/** `func` is the printed function that `blocks` belong to. */
export function draw(blocks: ControlFlowBlock[], func: string): Drawing {
  const texts = blockTexts(func, blocks[0]?.label ?? "");
  const graph = new graphlib.Graph({ multigraph: true });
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
  const routes = blocks.flatMap(({ successors, ops }, from) =>
    successors.map((to, number) => {
      const label = ops.at(-1)?.endsWith(".cond_br") ? BRANCH_LABELS[number] : undefined;
      const room = label && { width: label.length * CHARACTER_WIDTH, height: LINE_HEIGHT, labelpos: "c" };
      const route = { points: [] as Point[], x: 0, y: 0, label, ...room };
      graph.setEdge(String(from), String(to), route, String(number));
      return route;
    }),
  );
  layout(graph);
  return {
    width: size.width,
    height: size.height,
    lineHeight: LINE_HEIGHT,
    blocks: boxes.map((box) => ({ ...box, x: box.x - box.width / 2, y: box.y - box.height / 2 })),
    edges: routes.map(({ points, x, y, label }) => ({
      x,
      y,
      label,
      path: curveThrough(points),
      goesBack: (points.at(-1)?.y ?? 0) <= (points[0]?.y ?? 0),
    })),
  };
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
