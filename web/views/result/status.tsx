// Says why there is no fresh result, and offers to run again.

import type { Session } from "../session";
import { DownloadProgress, useDownload } from "./download";

export function RunStatus({ session }: { session: Session }) {
  const [activity, fault] = [session.activity.value, session.fault.value];
  const hasResult = session.timeline.value !== undefined;
  const download = useDownload(session.engine);
  if (fault !== undefined || activity === "cancelled") {
    return (
      <p class={fault ? "banner error" : "banner"} role="alert">
        <span>{fault ?? "The run was cancelled."}</span>
        <button onClick={() => session.runNow()}>Run again</button>
      </p>
    );
  }
  if (download) return <DownloadProgress download={download} isAlone={!hasResult} />;
  if (hasResult)
    return session.isStale.value ? <p class="banner outdated">This is the last result before the error.</p> : null;
  const reasons = {
    loading: "Loading the engine…",
    running: "Running…",
    idle: "Nothing ran. Fix the error to see a result.",
  };
  return <p class="empty">{reasons[activity]}</p>;
}
