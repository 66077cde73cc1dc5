// The differences between the outputs of two runs on one input.

import type { IrText, PrintOptions, Run } from "passlab/engine";
import type { TableData } from "../controls/table";
import type { Alignment } from "../diff/alignment";
import { alignByText } from "../diff/text";
import { pacer } from "../../lib/engine/pacer.js";
import { functionsOf } from "../steps/functions";
import { formatCount, formatDelta } from "../text/format";
import { Lines } from "../text/lines";

const OP_NAME = /\s*(?:%[^=\n]*= )?"?([\w.$]*)/y;
const OPS_PER_PAUSE = 4096;
const NOTHING: IrText = { text: "", ids: new Float64Array(), from: new Uint32Array(), to: new Uint32Array() };

export interface Comparison {
  alignment: Alignment;
  /** How many ops each side has. */
  ops: [number, number];
  opCounts: TableData;
}

/** `label` picks one function. The texts are lined up as mlir-opt numbers them, so a value's name is no difference. */
export async function compareOutputs(
  first: Run,
  second: Run,
  print: PrintOptions,
  label: string | undefined,
): Promise<Comparison> {
  const numbered = { ...print, keepValueNames: false };
  const a = await outputOf(first, numbered, label);
  const b = await outputOf(second, numbered, label);
  const alignment = await alignByText(a.text, b.text);
  if (print.keepValueNames) {
    alignment.before = new Lines((await outputOf(first, print, label)).text);
    alignment.after = new Lines((await outputOf(second, print, label)).text);
  }
  const inA = await countOps(a);
  const inB = await countOps(b);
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
  const whole = (run: Run) => run.trace.root?.opsAfter ?? 0;
  return { alignment, opCounts, ops: label ? [a.ids.length, b.ids.length] : [whole(first), whole(second)] };
}

async function outputOf(run: Run, print: PrintOptions, label: string | undefined): Promise<IrText> {
  if (label === undefined) return run.ir("output", print);
  for (const target of functionsOf(run.trace.targets).find((item) => item.label === label)?.ids ?? []) {
    const output = await run.ir("output", { ...print, target });
    if (output.text !== "") return output;
  }
  return NOTHING;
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
