// Keeps the user's work: in the address bar as they type, among the drafts, and behind every replacement.
//
// A document stays with its draft through reloads and visits. Two tabs can so have one draft open. The first to edit
// keeps it, and the other, which finds that the draft is not what it last saw, moves to a new one.

import { effect, signal } from "@preact/signals";
import { EMPTY_WORKSPACE, encodeLink, type Workspace } from "../views/link";
import type { Session } from "../views/session";
import { describeError } from "../views/text/format";
import { askToPersist, listDrafts, newDraftId, readDraft, saveDraft, saveDraftOverOthers, type Draft } from "./drafts";
import { EXAMPLES, type Example } from "./examples";
import { stashForReload, takeStash, workAt, type Slot, type Work } from "./keeper-address";

const SAVE_PAUSE_MS = 400;
/** Compressing a text of this length takes a core from its run, and so gives that a head start. */
const SLOW_TEXT = 1_000_000;
const BUSY_SAVE_PAUSE_MS = 4000;
const LONG_TEXT = 20_000_000;
/** A longer link slows the browser's history, so the address names the draft instead. */
const LONGEST_ADDRESS = 100_000;
const LEAVE_UNSAVED = "Your text is not saved, since this browser's storage has no room for it. Leave it anyway?";

export class Keeper {
  /** True while the browser refuses to store the draft. */
  readonly storageFailed = signal(false);
  private slot: Slot = { id: newDraftId() };
  /** The work that the address bar leads back to. */
  private kept: Work | undefined;

  /** A large text takes longer to compress, and must not then overwrite what was typed after it. */
  private readonly newest = new WeakMap<Slot, Workspace>();

  constructor(private readonly session: Session) {}

  async start(): Promise<void> {
    const stash = takeStash();
    if (stash) this.show(stash, false);
    else await this.openAddress();

    effect(() => {
      if (this.isKept()) return;
      // Compressing a long text would take half the page's time from reading it.
      const { workspace, activity } = this.session;
      const { length } = workspace.value.source;
      const isWorking = length > SLOW_TEXT && /loading|running/.test(activity.value);
      if (isWorking && length > LONG_TEXT) return;
      const timer = setTimeout(() => void this.save(), isWorking ? BUSY_SAVE_PAUSE_MS : SAVE_PAUSE_MS);
      return () => clearTimeout(timer);
    });
    addEventListener("hashchange", ({ oldURL }) => void this.followAddress(oldURL));
    // A phone ends a hidden page without a word.
    document.addEventListener("visibilitychange", () => document.hidden && void this.save());
    for (const type of ["storage", "pageshow"]) addEventListener(type, () => this.saveAgainIfTaken());
    addEventListener("beforeunload", (event) => {
      stashForReload(this.isKept() ? undefined : this.current());
      if (!this.isKept() || this.storageFailed.value) event.preventDefault();
    });
  }

  isOpen({ id }: Draft): boolean {
    return id === this.slot.id;
  }

  async openExample({ name, title, workspace }: Example): Promise<void> {
    await this.replace({ workspace, scriptAllowed: true }, `Opened the example “${title}”.`, `example=${name}`);
  }

  async openDraft(draft: Draft): Promise<void> {
    if (this.isOpen(draft)) return;
    const fragment = `draft=${draft.id}`;
    await this.tryToOpen("The draft", async () => {
      await this.replace(await workAt(fragment), `Opened ${draft.title}.`, fragment);
      // Saving the text that was open may have taken this draft's room.
      this.saveAgainIfTaken();
    });
  }

  /**
   * Opens new text in the user's current setting. A script that comes with it waits for their consent.
   * False if they chose to stay with their unsaved text.
   */
  openText(change: Partial<Workspace>, announcement: string): Promise<boolean> {
    const current = this.current();
    const workspace = { ...current.workspace, ...change };
    const scriptAllowed = current.scriptAllowed && workspace.script === current.workspace.script;
    return this.replace({ workspace, scriptAllowed }, announcement);
  }

  /** Runs `open`. If it throws, tells the user and returns false. */
  async tryToOpen(what: string, open: () => Promise<unknown>): Promise<boolean> {
    try {
      await open();
      return true;
    } catch (error) {
      this.session.notice.value = { text: `${what} cannot be opened: ${describeError(error)}.` };
      return false;
    }
  }

  private current(): Required<Work> {
    const { workspace, scriptAllowed } = this.session;
    return { workspace: workspace.value, scriptAllowed: scriptAllowed.value, slot: this.slot };
  }

  private isKept(): boolean {
    const { workspace, scriptAllowed } = this.current();
    return workspace === this.kept?.workspace && scriptAllowed === this.kept.scriptAllowed;
  }

  private mayReplace(): boolean {
    return this.isKept() || !this.storageFailed.value || confirm(LEAVE_UNSAVED);
  }

  /** `fragment` is the address that already leads to `work`, if there is one. */
  private async replace(work: Work, announcement: string, fragment?: string): Promise<boolean> {
    await this.save();
    if (!this.mayReplace()) return false;
    history.pushState(null, "", `#${fragment ?? ""}`);
    this.show(work, fragment !== undefined, announcement);
    return true;
  }

  /** The address has already changed, so staying means changing it back. */
  private async followAddress(previous: string): Promise<void> {
    if (!this.isKept()) await this.store(this.current(), true);
    if (!this.mayReplace()) return history.pushState(null, "", previous);
    const address = location.href;
    const isOpened = await this.openAddress("Opened the link.");
    if (!isOpened && location.href === address) history.replaceState(null, "", previous);
  }

  private async openAddress(announcement?: string): Promise<boolean> {
    const fragment = location.hash.slice(1);
    const isOpened = await this.tryToOpen("The link", async () => {
      const work = await workAt(fragment);
      if (fragment === location.hash.slice(1)) this.show(work, true, announcement);
    });
    if (this.session.workspace.value === EMPTY_WORKSPACE) this.show(await workAt(""), true);
    return isOpened;
  }

  private show(work: Work, isKept: boolean, announcement?: string): void {
    const previous = this.current();
    const stays = this.storageFailed.value;
    this.storageFailed.value = false;
    this.slot = work.slot ?? { id: newDraftId() };
    this.session.open(work.workspace, work.scriptAllowed);
    this.kept = isKept ? this.current() : undefined;
    const undo = () => void this.replace(previous, "Your text is back.");
    // Nobody misses an example, so leaving one needs no announcement.
    const wasExample = EXAMPLES.some(({ workspace }) => isSame(workspace, previous.workspace));
    if (announcement) this.session.notice.value = wasExample ? undefined : { text: announcement, undo, stays };
  }

  /** Another tab can edit, forget or evict this one's draft. Two tabs must not then evict each other's for ever. */
  private saveAgainIfTaken(): void {
    const { id, link } = this.slot;
    if (link === undefined || readDraft(id)?.link === link) return;
    this.kept = undefined;
    void this.save(false);
  }

  private async save(mayEvict = true): Promise<void> {
    if (this.isKept()) return;
    const work = this.current();
    const link = await this.store(work, mayEvict);
    if (link === undefined || work.workspace !== this.session.workspace.value) return;
    const fragment = link.length <= LONGEST_ADDRESS ? link : link === work.slot.link && `draft=${work.slot.id}`;
    if (!fragment) return;
    history.replaceState(null, "", `#${fragment}`);
    this.kept = work;
  }

  /** Resolves with the work's link, stored or not, unless a newer text has overtaken it. */
  private async store(work: Required<Work>, mayEvict: boolean): Promise<string | undefined> {
    const { workspace, scriptAllowed, slot } = work;
    this.newest.set(slot, workspace);
    const link = await encodeLink(workspace);
    if (this.newest.get(slot) !== workspace) return undefined;

    const hasOwnDraft = slot.link !== undefined && readDraft(slot.id)?.link === slot.link;
    if (!hasOwnDraft) {
      slot.id = listDrafts().find((twin) => twin.link === link)?.id ?? newDraftId();
      slot.link = undefined;
    }
    const title = /@[\w$.-]{1,60}/.exec(workspace.source)?.[0] ?? "Untitled";
    const pipeline = workspace.pipeline.slice(0, 120);
    const draft = { id: slot.id, savedAt: Date.now(), title, pipeline, link, scriptAllowed };
    const isStored = saveDraft(draft) || (mayEvict && this.makeRoomFor(draft));
    if (isStored) {
      slot.link = link;
      askToPersist();
    }
    if (slot === this.slot) this.storageFailed.value = !isStored;
    return link;
  }

  private makeRoomFor(draft: Draft): boolean {
    const { isStored, evicted } = saveDraftOverOthers(draft);
    if (evicted.length > 0) {
      // The notice that is showing may hold the only way back to an evicted text.
      const shown = this.session.notice.value?.undo && this.session.notice.value;
      const text = `To make room for this text, the browser forgot ${evicted.map(({ title }) => title).join(", ")}.`;
      this.session.notice.value = shown ? { ...shown, text: `${shown.text} ${text}`, stays: true } : { text };
    }
    return isStored;
  }
}

function isSame(a: Workspace, b: Workspace): boolean {
  return a.source === b.source && a.pipeline === b.pipeline && a.script === b.script;
}
