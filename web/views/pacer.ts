// Keeps long work on the page's thread from delaying input.

export type Pace = () => Promise<void>;

const SLICE_MS = 12;

/** Returns a function to await between pieces of work. It yields only when a slice is used up. */
export function pacer(): Pace {
  let sliceStart = performance.now();
  return async () => {
    if (performance.now() - sliceStart < SLICE_MS) return;
    await new Promise((resolve) => setTimeout(resolve));
    sliceStart = performance.now();
  };
}
