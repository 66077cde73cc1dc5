// The passes that would change the pipeline's output, each one click from being appended.

import { MenuItem } from "../controls/menu";
import { useQuery } from "../controls/query";
import type { Session } from "../session";
import { formatDelta, plainText } from "../text/format";
import { appendPasses } from "./append";

export function Suggestions({ session }: { session: Session }) {
  const run = session.wholeRun.value;
  const { value: candidates, error, pending } = useQuery((signal) => run?.scheduleSpace({ signal }), [run]);
  if (!run) return <p class="empty">Passes are suggested once the pipeline succeeds.</p>;
  if (pending) return <p class="empty">Trying every pass…</p>;
  if (!candidates?.length) return <p class="empty">{error ?? "No pass would change the output any further."}</p>;
  return (
    <>
      <h3>Passes that would change the output</h3>
      {candidates.map(({ pass, spec, opsBefore, opsAfter }) => (
        <MenuItem
          key={spec}
          title={
            <>
              <code>{spec}</code>
              {opsAfter !== opsBefore && <span class="ops">{formatDelta(opsAfter - opsBefore)} ops</span>}
            </>
          }
          hint={plainText(session.registry.value.passes.find(({ argument }) => argument === pass)?.description)}
          onClick={() => appendPasses(session, [spec])}
        />
      ))}
    </>
  );
}
