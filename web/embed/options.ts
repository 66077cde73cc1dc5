// Reads the attributes that are lists of words, and finds an author's mistakes in them.

import { REPORTS } from "../views/reports/reports";
import type { PlaygroundOptions } from "./embed";
import { scriptOf } from "./scripts";

const DEFAULT_VIEWS = ["pipeline", "input", "steps", "result"];
const VIEWS = [
  ...DEFAULT_VIEWS,
  ...["script", "control-flow", "compare", "check", "run", "costs"],
  ...REPORTS.map((report) => report.toLowerCase()),
];
export const EDITORS = ["pipeline", "input", "script"];
const MARKINGS = ["checks", "result", "answer"];

/** The tab of each view of the result. */
export const RESULTS: Partial<Record<string, string>> = {
  result: "IR",
  "control-flow": "Control flow",
  compare: "Compare",
};

export function wordsOf(list: string): string[] {
  return list.toLowerCase().match(/[^\s,]+/g) ?? [];
}

export function viewsOf({ views }: PlaygroundOptions): string[] {
  return views === undefined ? DEFAULT_VIEWS : wordsOf(views);
}

/** A bare `exercise` is marked by its `expect` if it has one, and else by its `CHECK` lines. */
export function markingsOf({ exercise, expect }: PlaygroundOptions): string[] {
  return wordsOf(exercise || (expect === undefined ? "checks" : "result"));
}

export function mistakeIn(options: PlaygroundOptions): string | undefined {
  const lists = [
    ["view", viewsOf(options), VIEWS],
    ["editor", wordsOf(options.editable ?? ""), EDITORS],
    ["marking", markingsOf(options), MARKINGS],
  ] as const;
  for (const [noun, words, known] of lists) {
    const unknown = words.find((word) => !known.includes(word));
    if (unknown) return `There is no ${noun} “${unknown}”. The ${noun}s are ${known.join(", ")}.`;
  }
  if (options.script && !scriptOf(options.script)) return `No element has the id “${options.script}” of the script.`;
  const lacksResult = markingsOf(options).includes("result") && options.expect === undefined;
  return lacksResult ? "An exercise that is marked by its result needs the attribute “expect”." : undefined;
}
