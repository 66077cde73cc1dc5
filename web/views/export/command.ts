// The mlir-opt command that repeats a run.

export interface Invocation {
  /** In the engine's canonical spelling. */
  pipeline: string;
  allowUnregistered: boolean;
  /** What the input is cut at, if it is. */
  marker?: string;
  /** Why mlir-opt will not give what the page shows, a sentence each. */
  caveats: string[];
}

export const DEFAULT_MARKER = "// -----";

export function toFlags({ pipeline, allowUnregistered, marker }: Invocation): string {
  const split = marker === DEFAULT_MARKER ? "--split-input-file" : marker && `--split-input-file=${quoted(marker)}`;
  const flags = [allowUnregistered && "--allow-unregistered-dialect", split, `--pass-pipeline=${quoted(pipeline)}`];
  return flags.filter(Boolean).join(" ");
}

export function toCommand(invocation: Invocation): string {
  const comments = invocation.caveats.map((caveat) => `# ${oneLine(caveat)}\n`);
  return `${comments.join("")}mlir-opt input.mlir ${toFlags(invocation)}`;
}

export function oneLine(text: string): string {
  return text.replace(/\s*[\r\n]\s*/g, " ");
}

function quoted(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}
