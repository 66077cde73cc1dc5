// The user's recent work, in the browser's storage.
//
// Each draft has a key of its own and one tab that writes it, so tabs cannot overwrite each other.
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

export function newDraftId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

/** Newest first. Empty where storage is blocked. */
export function listDrafts(): Draft[] {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(PREFIX))
      .flatMap((key) => parseDraft(localStorage.getItem(key)) ?? [])
      .sort((a, b) => b.savedAt - a.savedAt);
  } catch {
    return [];
  }
}

/** False where storage is blocked or full. */
export function saveDraft(draft: Draft): boolean {
  try {
    const isNew = localStorage.getItem(PREFIX + draft.id) === null;
    localStorage.setItem(PREFIX + draft.id, JSON.stringify(draft));
    if (isNew) listDrafts().slice(MOST_DRAFTS).forEach(removeDraft);
    return true;
  } catch {
    return false;
  }
}

export function removeDraft({ id }: Draft): void {
  localStorage.removeItem(PREFIX + id);
}

function parseDraft(json: string | null): Draft | undefined {
  try {
    const draft = JSON.parse(json ?? "") as Draft;
    return typeof draft.link === "string" ? draft : undefined;
  } catch {
    return undefined;
  }
}
