// The user's recent work, in the browser's storage: one draft for each document.
//
// It is localStorage because workers, where a link's JavaScript runs, cannot read that.

export interface Draft {
  id: string;
  savedAt: number;
  title: string;
  pipeline: string;
  /** The whole workspace, in the versioned form of a link. */
  link: string;
  scriptAllowed: boolean;
}

const PREFIX = "passlab.draft.v1.";
const MOST_DRAFTS = 40;
/** No browser stores more, and trying would hold up the page. */
const LONGEST_LINK_STORED = 10 << 20;

export function newDraftId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

/** Newest first. Empty where storage is blocked. */
export function listDrafts(): Draft[] {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(PREFIX))
      .flatMap((key) => readDraft(key.slice(PREFIX.length)) ?? [])
      .sort((a, b) => b.savedAt - a.savedAt);
  } catch {
    return [];
  }
}

export function readDraft(id: string): Draft | undefined {
  try {
    const draft = JSON.parse(localStorage.getItem(PREFIX + id) ?? "") as Draft;
    return typeof draft.link === "string" ? draft : undefined;
  } catch {
    return undefined;
  }
}

/** False where storage is blocked or full. */
export function saveDraft(draft: Draft): boolean {
  if (draft.link.length > LONGEST_LINK_STORED) return false;
  try {
    const isNew = localStorage.getItem(PREFIX + draft.id) === null;
    localStorage.setItem(PREFIX + draft.id, JSON.stringify(draft));
    if (isNew)
      othersThan(draft)
        .slice(MOST_DRAFTS - 1)
        .forEach(removeDraft);
    return true;
  } catch {
    return false;
  }
}

/**
 * Saves `draft` in the room of the oldest others, and returns those that had to go. Whichever of them still fit
 * afterwards are put back, so a draft that is too large in any case costs no other.
 */
export function saveDraftOverOthers(draft: Draft): { isStored: boolean; evicted: Draft[] } {
  const removed: Draft[] = [];
  let isStored = false;
  for (const oldest of othersThan(draft).reverse()) {
    removeDraft(oldest);
    removed.unshift(oldest);
    isStored = saveDraft(draft);
    if (isStored) break;
  }
  return { isStored, evicted: removed.filter((other) => !saveDraft(other)) };
}

export function removeDraft({ id }: Draft): void {
  localStorage.removeItem(PREFIX + id);
}

function othersThan(draft: Draft): Draft[] {
  return listDrafts().filter(({ id }) => id !== draft.id);
}

let hasAskedToPersist = false;

/** Without this, a browser may clear the storage when the disk is short or the site has not been visited for a while. */
export function askToPersist(): void {
  if (hasAskedToPersist) return;
  hasAskedToPersist = true;
  // A page that is not served securely has no `navigator.storage`.
  navigator.storage?.persist?.().catch(() => {});
}
