// A hook for asking the engine about what is on screen.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { describeError } from "../text/format";

export interface Query<T> {
  /** The newest answer. It stays while the next is pending, so that a view does not blink. */
  value?: T;
  error?: string;
  pending: boolean;
}

/**
 * Calls `ask` whenever `inputs` change. One question is out at a time, and those that a newer
 * one overtook are never asked: a held arrow key does not queue up work in the engine.
 */
export function useQuery<T>(ask: (signal: AbortSignal) => Promise<T> | undefined, inputs: unknown[]): Query<T> {
  const [answer, setAnswer] = useState<{ value?: T; error?: string; inputs?: unknown[] }>({});
  const queue = useRef(Promise.resolve());
  // A plain effect would wait for a frame before it asked.
  useLayoutEffect(() => {
    const overtaken = new AbortController();
    const { signal } = overtaken;
    queue.current = queue.current.then(async () => {
      try {
        const value = signal.aborted ? undefined : await ask(signal);
        if (!signal.aborted) setAnswer({ value, inputs });
      } catch (error) {
        if (!signal.aborted) setAnswer({ error: describeError(error), inputs });
      }
    });
    return () => overtaken.abort();
  }, inputs);
  const pending = !answer.inputs || inputs.some((input, index) => input !== answer.inputs?.[index]);
  return { value: answer.value, error: answer.error, pending };
}
