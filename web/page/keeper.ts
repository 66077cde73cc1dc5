// Keeps the user's work: in the address bar as they type, among the drafts, and behind every replacement.

import { effect, signal } from "@preact/signals";
import { decodeLink, EMPTY_WORKSPACE, encodeLink, isLink, type Workspace } from "../views/link";
import type { Session } from "../views/session";
import { describeError } from "../views/text/format";
import { listDrafts, newDraftId, saveDraft, type Draft } from "./drafts";
import { EXAMPLES, FIRST_EXAMPLE, type Example } from "./examples";

/** A workspace, and whether the user has agreed to run its script. */
interface Work {
  workspace: Workspace;
  scriptAllowed: boolean;
}

const SAVE_PAUSE_MS = 400;
/** A longer link slows the browser's history, so the address names the draft instead. */
const LONGEST_ADDRESS = 100_000;
/** Holds, for the length of a reload, the edits that were too fresh to be in the address. */
const RELOAD_KEY = "passlab.reload.v1";

export class Keeper {
  /** True while the browser refuses to store the draft. */
  readonly storageFailed = signal(false);
  private draftId = newDraftId();
  /** The work that the address bar leads back to. */
  private kept: Work | undefined;

  /** A large text takes longer to compress, and must not then overwrite what was typed after it. */
  private newest: { id: string; workspace: Workspace } | undefined;

  constructor(private readonly session: Session) {}

  async start(): Promise<void> {
    const unsaved = takeUnsaved();
    if (unsaved) this.session.open(unsaved.workspace, unsaved.scriptAllowed);
    else await this.openAddress();

    effect(() => {
      if (this.isKept()) return;
      const timer = setTimeout(() => void this.save(), SAVE_PAUSE_MS);
      return () => clearTimeout(timer);
    });
    addEventListener("hashchange", () => void this.openAddress());
    addEventListener("beforeunload", (event) => {
      if (!this.isKept() && !stashUnsaved(this.current())) event.preventDefault();
    });
  }

  openExample({ name, title, workspace }: Example): Promise<void> {
    return this.replace({ workspace, scriptAllowed: true }, `Opened the example “${title}”.`, `example=${name}`);
  }

  async openDraft({ id, title }: Draft): Promise<void> {
    await this.save();
    await this.tryToOpen("The draft", async () =>
      this.replace(await workAt(`draft=${id}`), `Opened ${title}.`, `draft=${id}`),
    );
  }

  /** Opens new text in the user's current setting. A script that comes with it waits for their consent. */
  openText(change: Partial<Workspace>, announcement: string): Promise<void> {
    const current = this.current();
    const workspace = { ...current.workspace, ...change };
    const scriptAllowed = current.scriptAllowed && workspace.script === current.workspace.script;
    return this.replace({ workspace, scriptAllowed }, announcement);
  }

  /** Runs `open`, and tells the user if it throws. */
  async tryToOpen(what: string, open: () => Promise<void>): Promise<void> {
    try {
      await open();
    } catch (error) {
      this.session.notice.value = { text: `${what} cannot be opened: ${describeError(error)}.` };
    }
  }

  private current(): Work {
    return { workspace: this.session.workspace.value, scriptAllowed: this.session.scriptAllowed.value };
  }

  private isKept(): boolean {
    const { workspace, scriptAllowed } = this.current();
    return workspace === this.kept?.workspace && scriptAllowed === this.kept.scriptAllowed;
  }

  /** `fragment` is the address that already leads to `work`, if there is one. */
  private async replace(work: Work, announcement: string, fragment?: string): Promise<void> {
    await this.save();
    history.pushState(null, "", `#${fragment ?? ""}`);
    this.show(work, fragment !== undefined, announcement);
  }

  private async openAddress(): Promise<void> {
    const fragment = location.hash.slice(1);
    const isFirst = this.session.workspace.value === EMPTY_WORKSPACE;
    if (!isFirst && !this.isKept()) await this.store(this.current());
    await this.tryToOpen("The link", async () => {
      const work = await workAt(fragment);
      if (fragment === location.hash.slice(1)) this.show(work, true, isFirst ? undefined : "Opened the link.");
    });
    if (this.session.workspace.value === EMPTY_WORKSPACE) this.show(await workAt(""), true);
  }

  private show(work: Work, isKept: boolean, announcement?: string): void {
    const previous = this.current();
    this.draftId = newDraftId();
    this.session.open(work.workspace, work.scriptAllowed);
    this.kept = isKept ? this.current() : undefined;
    const undo = () => void this.replace(previous, "Your text is back.");
    // Nobody misses an example, so leaving one needs no announcement.
    const wasExample = EXAMPLES.some(({ workspace }) => isSame(workspace, previous.workspace));
    const stays = this.storageFailed.value;
    if (announcement) this.session.notice.value = wasExample ? undefined : { text: announcement, undo, stays };
  }

  private async save(): Promise<void> {
    if (this.isKept()) return;
    const work = this.current();
    const { id, link, isStored } = await this.store(work);
    if (work.workspace !== this.session.workspace.value) return;
    const fragment = link.length <= LONGEST_ADDRESS ? link : isStored ? `draft=${id}` : undefined;
    if (fragment === undefined) return;
    history.replaceState(null, "", `#${fragment}`);
    this.kept = work;
  }

  private async store({ workspace, scriptAllowed }: Work) {
    const id = this.draftId;
    this.newest = { id, workspace };
    const link = await encodeLink(workspace);
    if (this.newest.id === id && this.newest.workspace !== workspace) return { id, link, isStored: false };
    const title = /@[\w$.-]{1,60}/.exec(workspace.source)?.[0] ?? "Untitled";
    const pipeline = workspace.pipeline.slice(0, 120);
    const isStored = saveDraft({ id, savedAt: Date.now(), title, pipeline, link, scriptAllowed });
    this.storageFailed.value = !isStored;
    return { id, link, isStored };
  }
}

function isSame(a: Workspace, b: Workspace): boolean {
  return a.source === b.source && a.pipeline === b.pipeline && a.script === b.script;
}

async function workAt(fragment: string): Promise<Work> {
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
  return { workspace, scriptAllowed: isOurs || draft?.scriptAllowed === true };
}

function stashUnsaved(work: Work): boolean {
  try {
    sessionStorage.setItem(RELOAD_KEY, JSON.stringify({ ...work, address: location.href }));
    return true;
  } catch {
    return false;
  }
}

function takeUnsaved(): Work | undefined {
  try {
    const stash = JSON.parse(sessionStorage.getItem(RELOAD_KEY) ?? "") as Work & { address: string };
    sessionStorage.removeItem(RELOAD_KEY);
    return stash.address === location.href ? stash : undefined;
  } catch {
    return undefined;
  }
}
