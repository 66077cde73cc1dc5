// An embed's last line: the run that is under way, the way back to the author's text, and the way to the playground.

import { useQuery } from "../views/controls/query";
import { encodeLink, LONGEST_LINK, type Workspace } from "../views/link";
import type { Session } from "../views/session";

/** The site's build says where the playground is, seen from this file. The npm package has none. */
const OWN_SITE: string | undefined = import.meta.env.PASSLAB_SITE;

interface FooterProps {
  session: Session;
  playground: string | undefined;
  /** Absent while the text is the author's. */
  onReset: (() => void) | undefined;
}

export function Footer({ session, playground, onReset }: FooterProps) {
  const workspace = session.workspace.value;
  const link = useQuery(() => linkTo(playground, workspace), [playground, workspace]).value;
  return (
    <div class="embed-footer">
      {isBusy(session) && (
        <span class="busy">
          Running…
          <button onClick={() => session.cancel()}>Cancel</button>
        </span>
      )}
      <span class="spacer" />
      {onReset && (
        <button class="quiet" onClick={onReset}>
          Reset
        </button>
      )}
      {link && (
        <a class="button quiet" href={link} target="_blank" rel="noopener">
          Open in playground
        </a>
      )}
    </div>
  );
}

export function isBusy({ activity }: Session): boolean {
  return activity.value === "running" || activity.value === "loading";
}

async function linkTo(playground: string | undefined, workspace: Workspace): Promise<string | undefined> {
  const site = playground ?? (OWN_SITE && new URL(OWN_SITE, import.meta.url).href);
  if (!site) return undefined;
  const link = new URL(site, document.baseURI);
  link.hash = await encodeLink(workspace);
  return /^https?:$/.test(link.protocol) && link.href.length <= LONGEST_LINK ? link.href : undefined;
}
