// The offer to put a function around ops that use undefined values.

import { useQuery } from "../controls/query";
import type { Session } from "../session";

/** Foreign ops parse in spite of undefined values, so one outside any function is a hint too. */
const OUTERMOST_RESULT = /^%/m;
const LONGEST_FRAGMENT = 100_000;

export function FragmentOffer({ session }: { session: Session }) {
  const run = session.run.value;
  const { value, pending } = useQuery(
    async (signal) => {
      if (!run) return undefined;
      const {
        source,
        chunk: { from, to } = { from: 0, to: source.length },
        script,
        allowUnregisteredDialects,
      } = run.request;
      if (to - from > LONGEST_FRAGMENT) return undefined;
      const text = source.slice(from, to);
      if (run.trace.root && !OUTERMOST_RESULT.test(text)) return undefined;
      const wrapped = await session.engine.wrapFragment(
        { source: text, script, allowUnregisteredDialects },
        { signal },
      );
      return wrapped && { source, whole: source.slice(0, from) + (from > 0 ? "\n" : "") + wrapped + source.slice(to) };
    },
    [run],
  );
  if (!value) return null;
  const wrap = () => {
    const { source, whole } = value;
    if (pending || source !== session.workspace.value.source) return;
    session.edit({ source: whole });
    session.notice.value = { text: "Wrapped the ops in a function.", undo: () => session.edit({ source }) };
  };
  return (
    <p class="banner" role="status">
      <span>These ops look like part of a function.</span>
      <button onClick={wrap}>Wrap them in one</button>
    </p>
  );
}
