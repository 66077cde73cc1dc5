// Makes a runaway recursion overflow in JavaScript, where that is an exception, and not inside the WebAssembly, where it
// would leave Rust's state half changed.

/** With one call's arguments taking 8 KB, the reserve is 128 KB. */
const BALLAST = Array.from({ length: 1024 }, () => 0);
const RESERVE_LEVELS = 16;
/** Trying the reserve takes as long as several calls, so it is tried only once this much of it may have been used. */
const SLACK_KB = 32;

let maybeUsedKb = 0;
let levelsLeft = 0;

/** The stack ran low before a call into the WebAssembly, which therefore was not made. */
export class StackOverflow extends RangeError {
  constructor() {
    super("Maximum call stack size exceeded");
  }
}

/** Throws unless there is room for a call. `levelKb` is the most that a recursion is taken to use between two calls. */
export function needStack(levelKb: number): void {
  maybeUsedKb += levelKb;
  if (maybeUsedKb < SLACK_KB) return;
  levelsLeft = RESERVE_LEVELS;
  try {
    descend();
  } catch {
    throw new StackOverflow();
  }
  maybeUsedKb = 0;
}

/** The addition keeps it from being a tail call. */
function descend(): number {
  return levelsLeft-- > 0 ? 1 + (Reflect.apply(descend, undefined, BALLAST) as number) : 0;
}
