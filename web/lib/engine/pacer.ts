// Keeps long work on the page's thread from delaying input.

export type Pace = () => Promise<void>;

const SLICE_MS = 12;

/** Returns a function to await between pieces of work. It yields only when a slice is used up, and throws once aborted. */
export function pacer(signal?: AbortSignal): Pace {
  let sliceStart = performance.now();
  return async () => {
    signal?.throwIfAborted();
    if (performance.now() - sliceStart < SLICE_MS) return;
    await nextTask();
    signal?.throwIfAborted();
    sliceStart = performance.now();
  };
}

/** A timer would wait 4 ms, and in a hidden tab a second. */
export function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(undefined);
  });
}
