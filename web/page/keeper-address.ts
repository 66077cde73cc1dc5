// The work that an address leads to, and the edits that were too fresh to be in it when the page reloaded.

import { decodeLink, isLink, type Workspace } from "../views/link";
import { listDrafts } from "./drafts";
import { EXAMPLES, FIRST_EXAMPLE } from "./examples";

/** Which draft a document is saved in. */
export interface Slot {
  id: string;
  /** What the draft held when this tab last read or wrote it. */
  link?: string;
}

/** A workspace, and whether the user has agreed to run its script. */
export interface Work {
  workspace: Workspace;
  scriptAllowed: boolean;
  /** Absent from a new document. */
  slot?: Slot;
}

const RELOAD_KEY = "passlab.reload.v1";

/** Throws an error whose message says why `fragment` leads nowhere. */
export async function workAt(fragment: string): Promise<Work> {
  if (fragment === "") return { workspace: FIRST_EXAMPLE.workspace, scriptAllowed: true };
  const example = EXAMPLES.find(({ name }) => fragment === `example=${name}`);
  if (example) return { workspace: example.workspace, scriptAllowed: true };

  const draft = listDrafts().find(({ id, link }) => fragment === link || fragment === `draft=${id}`);
  if (!draft && !isLink(fragment)) {
    throw new Error(
      fragment.startsWith("draft=") ? "it names a draft that this browser does not have" : "it is not a passlab link",
    );
  }
  const workspace = await decodeLink(draft?.link ?? fragment);
  const isOurs = EXAMPLES.some((example) => example.workspace.script === workspace.script);
  const slot = draft && { id: draft.id, link: draft.link };
  return { workspace, scriptAllowed: isOurs || draft?.scriptAllowed === true, slot };
}

/** Replaces what an earlier attempt to leave the page has stashed. */
export function stashForReload(work: Work | undefined): void {
  try {
    sessionStorage.removeItem(RELOAD_KEY);
    if (work) sessionStorage.setItem(RELOAD_KEY, JSON.stringify({ ...work, address: location.href }));
  } catch {
    // The user is asked before they leave in any case.
  }
}

export function takeStash(): Work | undefined {
  try {
    const stash = JSON.parse(sessionStorage.getItem(RELOAD_KEY) ?? "") as Work & { address: string };
    sessionStorage.removeItem(RELOAD_KEY);
    return stash.address === location.href ? stash : undefined;
  } catch {
    return undefined;
  }
}
