// Places the blocks of a control-flow graph. It brings in dagre, and so is loaded on demand.

import { graphlib, layout } from "@dagrejs/dagre";
import type { ControlFlowGraph } from "passlab/engine";

interface Point {
  x: number;
  y: number;
}

export interface Drawing {
  width: number;
  height: number;
  lineHeight: number;
  blocks: (Point & { width: number; height: number; lines: string[] })[];
  edges: { path: string; goesBack: boolean }[];
}

const LINE_HEIGHT = 17;
const CHARACTER_WIDTH = 7.3;
const PADDING = 10;
const MOST_OPS = 10;

export function draw({ blocks }: ControlFlowGraph): Drawing {
  const graph = new graphlib.Graph({ multigraph: true });
  const size = { marginx: 16, marginy: 16, ranksep: 36, nodesep: 32, width: 0, height: 0 };
  graph.setGraph(size);
  // dagre writes positions into the objects that it is given.
  const boxes = blocks.map(({ label, ops }, index) => {
    const lines = [label, ...abridge(ops)];
    const width = Math.max(...lines.map(({ length }) => length)) * CHARACTER_WIDTH + 2 * PADDING;
    const box = { x: 0, y: 0, width, height: lines.length * LINE_HEIGHT + PADDING, lines };
    graph.setNode(String(index), box);
    return box;
  });
  const routes = blocks.flatMap(({ successors }, from) =>
    successors.map((to, number) => {
      const route = { points: [] as Point[] };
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
    edges: routes.map(({ points }) => ({
      path: curveThrough(points),
      goesBack: (points.at(-1)?.y ?? 0) <= (points[0]?.y ?? 0),
    })),
  };
}

function abridge(ops: string[]): string[] {
  if (ops.length <= MOST_OPS) return ops;
  return [...ops.slice(0, MOST_OPS - 2), `… ${ops.length - MOST_OPS + 1} more`, ...ops.slice(-1)];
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
