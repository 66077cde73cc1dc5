// Shows the session's notice for a while, with its way back.

import { useEffect } from "preact/hooks";
import type { Session } from "../session";
import { IconButton } from "./buttons";

const SHOWN_MS = 12_000;

export function NoticeBar({ session }: { session: Session }) {
  const notice = session.notice.value;
  const dismiss = () => (session.notice.value = undefined);
  useEffect(() => {
    if (notice?.stays) return;
    const timer = setTimeout(dismiss, SHOWN_MS);
    return () => clearTimeout(timer);
  }, [notice]);
  const undo = () => {
    dismiss();
    notice?.undo?.();
  };
  const accept = () => {
    dismiss();
    notice?.offer?.accept();
  };
  return (
    <div role="status">
      {notice && (
        <div class="notice">
          <span>{notice.text}</span>
          {notice.undo && <button onClick={undo}>Undo</button>}
          {notice.offer && <button onClick={accept}>{notice.offer.label}</button>}
          <IconButton icon="close" label="Dismiss" onClick={dismiss} />
        </div>
      )}
    </div>
  );
}
