// Adds passes at the end of the session's pipeline. The engine joins the texts, since only it knows their anchors.

import type { Session } from "../session";
import { describeError } from "../text/format";
import { ROOT_ANCHOR } from "./edits";

/** Each of `passes` may be under an anchor. */
export async function appendPasses(session: Session, passes: string[]): Promise<void> {
  const { pipeline, script } = session.request();
  const pipelines = [pipeline, ...passes.map((pass) => `${ROOT_ANCHOR}(${pass})`)];
  try {
    const chained = await session.engine.chainPipelines({ pipelines, script });
    if (pipeline === session.workspace.value.pipeline) session.edit({ pipeline: chained });
    else await appendPasses(session, passes);
  } catch (error) {
    session.notice.value = { text: `Could not add ${passes.join(", ")}: ${describeError(error)}` };
  }
}
