// What tells one version of a long text from the next, so that an edit costs little more than its own size.

/** `insert` takes the place of the range in the older text. */
export interface TextChange {
  from: number;
  to: number;
  insert: string;
}

/** Whole blocks compare many times faster than single characters. */
const BLOCK_SIZES = [16_384, 128, 1];

/** The one stretch that holds all differences. */
export function changeBetween(old: string, now: string): TextChange {
  if (old === now) return { from: 0, to: 0, insert: "" };
  const shorter = Math.min(old.length, now.length);
  const from = commonLength(shorter, (at, size) => old.slice(at, at + size) === now.slice(at, at + size));
  const fromEnd = (text: string, at: number, size: number) => text.slice(text.length - at - size, text.length - at);
  const kept = commonLength(shorter - from, (at, size) => fromEnd(old, at, size) === fromEnd(now, at, size));
  return { from, to: old.length - kept, insert: now.slice(from, now.length - kept) };
}

export function applyChange(old: string, { from, to, insert }: TextChange): string {
  return from === to && insert === "" ? old : old.slice(0, from) + insert + old.slice(to);
}

function commonLength(most: number, agree: (at: number, size: number) => boolean): number {
  let length = 0;
  for (const size of BLOCK_SIZES) while (length + size <= most && agree(length, size)) length += size;
  return length;
}
