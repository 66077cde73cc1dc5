// Someone at the built site in Chrome or Firefox: what they can do, and what they see.

import axe from "axe-core";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { Browser, BrowserContext, BrowserContextOptions, Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { EMPTY_WORKSPACE, encodeLink, type Workspace } from "../../web/views/link";
import { IN_FIREFOX, launchChrome, launchFirefox, serve, type Site, type SiteOptions } from "../browser/site";

const PATIENCE = { timeout: 45_000 };
const FIREFOX_DOWNLOADS = join(tmpdir(), `passlab-downloads-${process.pid}`);

/** Waits until what `read` gives meets the matcher. */
export const eventually = <T>(read: () => Promise<T>) => expect.poll(read, PATIENCE);

export const linkTo = async (workspace: Partial<Workspace>) =>
  `#${await encodeLink({ ...EMPTY_WORKSPACE, ...workspace })}`;

export const fixture = (name: string) => readFile(new URL(`../fixtures/${name}`, import.meta.url), "utf8");

/** A folder with one file, for the length of a test. */
export function folderWith(file: string, content: string | Buffer): string {
  const folder = mkdtempSync(join(tmpdir(), "passlab-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  mkdirSync(dirname(join(folder, file)), { recursive: true });
  writeFileSync(join(folder, file), content);
  return folder;
}

/** One browser and one site for the file's tests. Each test gets a profile of its own. */
export function useSite(options?: SiteOptions) {
  let browser: Browser;
  let site: Site;
  beforeAll(async () => {
    [browser, site] = await Promise.all([
      IN_FIREFOX ? launchFirefox(FIREFOX_DOWNLOADS) : launchChrome(),
      serve(options),
    ]);
  });
  afterAll(async () => {
    await browser.close();
    site.close();
    rmSync(FIREFOX_DOWNLOADS, { recursive: true, force: true });
  });
  const url = (address = "") => new URL(address, site.url).href;
  const profile = async (options?: BrowserContextOptions) => {
    const context = await browser.newContext({
      viewport: { width: 1400, height: 860 },
      // Firefox has a preference for this instead.
      permissions: IN_FIREFOX ? [] : ["clipboard-read", "clipboard-write"],
      ...options,
    });
    context.setDefaultTimeout(PATIENCE.timeout);
    onTestFinished(() => context.close());
    return context;
  };
  const visit = async (address = "", context?: BrowserContext) => {
    const visitor = new Visitor(await (context ?? (await profile())).newPage());
    await visitor.page.goto(url(address));
    return visitor;
  };
  return { url, profile, visit };
}

export class Visitor {
  constructor(readonly page: Page) {
    const faults: string[] = [];
    // Firefox reports a request that it blocked as if the page had thrown.
    const isBlockedRequest = ({ message }: Error) => /^The (Same Origin Policy disallows|resource at)/.test(message);
    page.on("pageerror", (error) => isBlockedRequest(error) || faults.push(error.message));
    page.on("console", (message) => {
      if (/Applying inline style|Executing inline script/.test(message.text())) faults.push(message.text());
    });
    onTestFinished(() => expect(faults).toEqual([]));
  }

  /** The text of everything that `selector` matches. */
  sees(selector: string) {
    return eventually(async () => (await this.page.locator(selector).allTextContents()).join("\n"));
  }

  /** Clicks one button after another. */
  async press(...names: (string | RegExp)[]): Promise<void> {
    for (const name of names) await this.page.getByRole("button", { name, exact: true }).first().click();
  }

  tab(name: string): Promise<void> {
    return this.page.getByRole("tab", { name, exact: true }).click();
  }

  step(name: string): Promise<void> {
    return this.page.getByRole("treeitem").filter({ hasText: name }).first().click();
  }

  editor(name: string) {
    return this.page.getByRole("textbox", { name, exact: true }).first();
  }

  reads(editor: string) {
    return eventually(async () => (await this.editor(editor).locator(".cm-line").allTextContents()).join("\n"));
  }

  /** Replaces an editor's text. */
  async paste(editor: string, text: string): Promise<void> {
    await this.editor(editor).focus();
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.page.keyboard.press("ControlOrMeta+a");
    await this.page.keyboard.press("ControlOrMeta+v");
  }

  async openFile(name: string, content: string | Buffer): Promise<void> {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.press("Open", /^Open a file/)]);
    await chooser.setFiles(join(folderWith(name, content), name));
  }

  async drop(name: string, text: string, editor = "Input IR"): Promise<void> {
    const dataTransfer = await this.page.evaluateHandle(
      ({ name, text }) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([text], name));
        return transfer;
      },
      { name, text },
    );
    await this.editor(editor).dispatchEvent("drop", { dataTransfer });
  }

  async copy(...buttons: (string | RegExp)[]): Promise<string> {
    await this.press(...buttons);
    await this.sees(".notice").toContain("Copied");
    await this.press("Dismiss");
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  download(item: RegExp): Promise<Buffer> {
    return this.save("Download", item);
  }

  /** The file that the buttons save. */
  async save(...buttons: (string | RegExp)[]): Promise<Buffer> {
    if (!IN_FIREFOX) {
      const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(...buttons)]);
      return readFile(await download.path());
    }
    // Firefox tells its driver nothing of a file that a page makes. It stays empty until it is whole.
    rmSync(FIREFOX_DOWNLOADS, { recursive: true, force: true });
    mkdirSync(FIREFOX_DOWNLOADS);
    await this.press(...buttons);
    const files = () => readdirSync(FIREFOX_DOWNLOADS).map((name) => join(FIREFOX_DOWNLOADS, name));
    const whole = () => files().find((file) => !file.endsWith(".part") && statSync(file).size > 0);
    await eventually(async () => whole()).toBeDefined();
    return readFile(whole() ?? "");
  }

  async expectAccessible(): Promise<void> {
    await this.page.evaluate(axe.source);
    const { violations } = await this.page.evaluate<axe.AxeResults>("axe.run()");
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`)).toEqual([]);
  }
}
