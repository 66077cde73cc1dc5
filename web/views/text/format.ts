// How numbers read in the views.

const COUNTS = new Intl.NumberFormat("en-US");

export function formatCount(count: number): string {
  return COUNTS.format(count);
}

export function formatDelta(delta: number): string {
  return (delta > 0 ? "+" : "−") + formatCount(Math.abs(delta));
}

export function formatTime(milliseconds: number): string {
  if (milliseconds >= 1000) return `${(milliseconds / 1000).toFixed(2)} s`;
  return `${milliseconds.toFixed(milliseconds >= 100 ? 0 : milliseconds >= 10 ? 1 : 2)} ms`;
}

export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${formatCount(count)} ${count === 1 ? noun : nouns}`;
}

export function describeError(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The registry's descriptions are Markdown, of which they use only the backticks. */
export function plainText(description = ""): string {
  return description.replaceAll("`", "");
}
