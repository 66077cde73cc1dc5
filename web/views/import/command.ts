// Reads the pipeline out of an mlir-opt command line, a `// RUN:` line or a crash reproducer.

import { appendPasses, ROOT_ANCHOR } from "../pipeline/edits";

/** The op that a pass must be nested under, if it has one. */
export type AnchorOf = (pass: string) => string | undefined;

export interface Command {
  pipeline: string;
  /** Flags that are not passes, and so have no effect here. */
  ignored: string[];
}

const LONGEST_COMMAND = 50_000;
const OPT_TOOL = /(^|[/%])([\w-]*[-_])?opt(-\d+)?(\.exe)?$/;
const FLAG_WITH_VALUE = /^(o|p|pass-pipeline|passes)$/;
const DRIVER_FLAG =
  /^(o$|mlir-|debug|verify-|split-input-file|allow-unregistered-dialect|dump-pass-pipeline|no-implicit-module|emit-bytecode|run-reproducer|print-op-generic|print-ir-|load-|log-|output-split-marker)/;

/** The first command in `text` that runs an `opt` tool, with the later ones that it pipes into. */
export function readCommand(text: string, anchorOf: AnchorOf): Command | undefined {
  const runLines = [...text.matchAll(/^[ \t]*\/\/\s*RUN:(.*)/gm)].map((match) => match[1]);
  if (runLines.length === 0 && text.length > LONGEST_COMMAND) return undefined;
  const script = (runLines.length > 0 ? runLines.join("\n") : text).replace(/\\\s*\n/g, " ");
  const stages = script
    .split("\n")
    .map((line) => shellStages(line).flatMap(optArguments))
    .find((found) => found.length > 0);
  if (!stages) return undefined;

  const command: Command = { pipeline: `${ROOT_ANCHOR}()`, ignored: [] };
  for (const [name, value] of stages.flatMap(flagsOf)) {
    if (DRIVER_FLAG.test(name)) command.ignored.push(`--${name}`);
    else if (FLAG_WITH_VALUE.test(name)) command.pipeline = appendPasses(command.pipeline, value);
    else {
      const pass = value ? `${name}{${value}}` : name;
      const anchor = anchorOf(name);
      command.pipeline = appendPasses(command.pipeline, anchor ? `${anchor}(${pass})` : pass);
    }
  }
  return command;
}

/** The pipeline that a crash reproducer records. */
export function readReproducer(text: string): string | undefined {
  const start = text.lastIndexOf("mlir_reproducer:");
  if (start < 0) return undefined;
  return /pipeline:\s*"((?:[^"\\]|\\.)*)"/
    .exec(text.slice(start))?.[1]
    ?.replace(/\\([\da-fA-F]{2}|.)/g, (_, escape: string) =>
      escape.length === 2 ? String.fromCharCode(parseInt(escape, 16)) : escape,
    );
}

/** The words of each command in a shell line, with quotes removed. */
function shellStages(line: string): string[][] {
  const stages: string[][] = [[]];
  for (const [word] of line.matchAll(/[|;&]+|(?:"(?:[^"\\]|\\.)*"|'[^']*'|\\.|[^\s|;&"'\\])+/g)) {
    if (/^[|;&]/.test(word)) stages.push([]);
    else stages.at(-1)?.push(unquote(word));
  }
  return stages;
}

function unquote(word: string): string {
  return word.replace(
    /"((?:[^"\\]|\\.)*)"|'([^']*)'|\\(.)/g,
    (_, double?: string, single?: string, escaped?: string) =>
      double?.replace(/\\(["\\$`])/g, "$1") ?? single ?? escaped ?? "",
  );
}

function optArguments(words: string[]): string[][] {
  const tool = words.findIndex((word) => !/^(\$|not|npx|--crash)$/.test(word));
  const runsOpt = OPT_TOOL.test(words[tool] ?? "") && tool < words.length - 1;
  return runsOpt ? [words.slice(tool + 1)] : [];
}

function flagsOf(words: string[]): [name: string, value: string][] {
  const flags: [string, string][] = [];
  for (let index = 0; index < words.length; index++) {
    const [, name, value] = /^--?(\w[\w-]*)(?:=(.*))?$/s.exec(words[index] ?? "") ?? [];
    if (name) flags.push([name, value ?? (FLAG_WITH_VALUE.test(name) ? (words[++index] ?? "") : "")]);
  }
  return flags;
}
