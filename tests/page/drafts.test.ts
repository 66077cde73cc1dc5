// No work is lost: to full storage, to another tab, to leaving the page, or on its way out.

import { createHash } from "node:crypto";
import type { BrowserContext } from "playwright-core";
import { expect, test } from "vitest";
import { eventually, linkTo, useSite, type Visitor } from "./visitor";

const { visit, profile } = useSite();

const named = (name: string) => `func.func @${name}() {\n  return\n}`;

/** IR whose link has about `length` characters, since its comments do not compress. */
function bulky(name: string, length: number): string {
  const noise = (line: number) => createHash("sha512").update(`${name}${line}`).digest("base64url");
  return [named(name), ...Array.from({ length: length / 88 }, (_, line) => `// ${noise(line)}`)].join("\n");
}

const titles = ({ page }: Visitor) =>
  eventually(() =>
    page.evaluate(() =>
      Object.keys(localStorage)
        .filter((key) => key.startsWith("passlab.draft."))
        .map((key) => (JSON.parse(localStorage.getItem(key) ?? "") as { title: string }).title)
        .sort(),
    ),
  );

async function open(user: Visitor, name: string, length: number): Promise<void> {
  await user.drop(`${name}.mlir`, bulky(name, length));
  await user.sees(".listing").toContain(`@${name}`);
}

/** Puts a function first, which gives the draft its title. */
async function prepend(user: Visitor, name: string): Promise<void> {
  await user.editor("Input IR").press("ControlOrMeta+Home");
  await user.page.keyboard.insertText(`func.func private @${name}() `);
}

async function started(context?: BrowserContext): Promise<Visitor> {
  const user = await visit("", context);
  await user.sees(".listing").toContain("@scale");
  return user;
}

/** Leaves room for about `length` characters. */
function fillStorage({ page }: Visitor, length: number): Promise<void> {
  return page.evaluate((length) => {
    localStorage.setItem("room", "x".repeat(length));
    for (let size = 1 << 22; size > 100; size >>= 1) {
      try {
        localStorage.setItem(`ballast${size}`, "x".repeat(size));
      } catch {
        // The next is smaller.
      }
    }
    localStorage.removeItem("room");
  }, length);
}

const asksBeforeLeaving = ({ page }: Visitor) =>
  page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));

test.each([
  ["in the address", 100],
  ["too long for the address", 200_000],
])("a document %s keeps one draft through reloads and edits", async (_, length) => {
  const user = await started();
  await open(user, "doc", length);
  await titles(user).toEqual(["@doc"]);
  for (const name of ["a", "b"]) {
    await user.page.reload();
    await user.sees(".listing").toContain("@doc");
    await prepend(user, name);
    await titles(user).toEqual([`@${name}`]);
  }
  await prepend(user, "fresh");
  await user.page.reload();
  await user.reads("Input IR").toContain("@fresh");
  await titles(user).toEqual(["@fresh"]);
});

test("the oldest large draft makes room for the open one, and storage is asked to persist", async () => {
  const user = await started();
  await user.page.evaluate("navigator.storage.persist = async () => (window.asked = true); undefined");
  await fillStorage(user, 500_000);
  await open(user, "small", 100);
  await open(user, "first", 200_000);
  await open(user, "second", 200_000);
  await open(user, "third", 200_000);
  await titles(user).toEqual(["@second", "@small", "@third"]);
  await user.sees(".notice").toContain("forgot @first");
  await eventually(() => user.page.evaluate("window.asked")).toBe(true);
  await eventually(() => asksBeforeLeaving(user)).toBe(false);
});

test("a text that cannot be stored costs no other draft, and is not left without a question", async () => {
  const user = await started();
  await fillStorage(user, 50_000);
  await open(user, "small", 100);
  await open(user, "large", 200_000);
  await user.sees(".banner").toContain("no draft");
  await titles(user).toEqual(["@small"]);
  expect(await asksBeforeLeaving(user)).toBe(true);

  const questions: string[] = [];
  user.page.on("dialog", (dialog) => void (questions.push(dialog.message()) > 2 ? dialog.accept() : dialog.dismiss()));
  await user.page.evaluate(() => history.back());
  await eventually(async () => questions).toEqual([expect.stringContaining("not saved")]);
  await user.press("Examples", /^Folding/);
  await eventually(async () => questions).toHaveLength(2);
  await user.reads("Input IR").toContain("@large");
  await user.press("Examples", /^Folding/);
  await user.reads("Input IR").toContain("@seconds");
  await user.press("Undo");
  await user.reads("Input IR").toContain("@large");
});

test("closing the tab asks only until the edit is saved, and staying leaves nothing stale behind", async () => {
  const user = await started();
  expect(await asksBeforeLeaving(user)).toBe(false);
  await open(user, "doc", 200_000);
  await titles(user).toEqual(["@doc"]);
  // The page's timers wait, so the edit stays fresh.
  await user.page.evaluate("window.timer = setTimeout; setTimeout = () => 0; undefined");
  await prepend(user, "a");
  expect(await asksBeforeLeaving(user)).toBe(true);
  await user.page.evaluate("setTimeout = window.timer; undefined");
  await prepend(user, "b");
  await titles(user).toEqual(["@b"]);
  await user.page.reload();
  await user.reads("Input IR").toContain("@b");
});

test("the open draft cannot be forgotten, here or from another tab", async () => {
  const context = await profile();
  const user = await started(context);
  await open(user, "old", 100);
  await open(user, "doc", 200_000);
  await titles(user).toEqual(["@doc", "@old"]);
  await user.press("Open", "Forget @old");
  await eventually(() => user.page.getByRole("button", { name: "Forget @doc" }).count()).toBe(0);
  await titles(user).toEqual(["@doc"]);
  await user.press("Undo");
  await titles(user).toEqual(["@doc", "@old"]);

  const address = user.page.url();
  const other = await started(context);
  await other.press("Open", "Forget @doc");
  await eventually(async () => user.page.url()).not.toBe(address);
  await user.page.reload();
  await user.reads("Input IR").toContain("@doc");
});

test("two tabs on one draft do not overwrite each other", async () => {
  const context = await profile();
  const user = await started(context);
  await open(user, "doc", 200_000);
  await eventually(async () => user.page.url()).toContain("#draft=");
  const other = await visit(user.page.url(), context);
  await other.reads("Input IR").toContain("@doc");
  await prepend(other, "theirs");
  await titles(user).toEqual(["@doc", "@theirs"]);
  await prepend(user, "mine");
  await titles(user).toEqual(["@mine", "@theirs"]);
});

test("a file that is dropped on the JS editor opens, and stays out of the script", async () => {
  const user = await started();
  await user.tab("JS pass");
  await user.drop("input.mlir", named("dropped"), "JavaScript passes");
  await user.sees(".listing").toContain("@dropped");
  await user.tab("JS pass");
  await user.reads("JavaScript passes").not.toContain("@dropped");

  await user.drop("pass.js", "// My pass.", "JavaScript passes");
  await user.sees(".banner").toContain("has not run");
  await user.reads("Input IR").toBe(named("dropped"));
});

test("the longest link that Share makes opens, and a longer text travels as a file", async () => {
  const user = await started();
  await open(user, "fits", 970_000);
  const link = await user.copy("Share");
  expect(link.length).toBeGreaterThan(950_000);
  await (await visit(link)).sees(".listing").toContain("@fits");

  await open(user, "large", 1_100_000);
  await user.paste("Pipeline", "sccp");
  await user.press("Share");
  await user.sees(".notice").toContain("too large for a link");
  const saved = await user.save("Save the file");
  const friend = await started();
  await friend.drop("shared.passlab", String(saved));
  await friend.sees(".listing").toContain("@large");
  await friend.reads("Pipeline").toBe("sccp");
});

test("the clipboard is called during the click, as Safari requires", async () => {
  const user = await started();
  await user.page.evaluate(`for (const method of ["write", "writeText"]) {
    const original = navigator.clipboard[method].bind(navigator.clipboard);
    navigator.clipboard[method] = (data) => window.event?.type === "click" ? original(data) : Promise.reject(new Error());
  } undefined`);
  expect(await user.copy("Share")).toContain("#v1.");
  expect(await user.copy("Export", /FileCheck/)).toContain("CHECK");
});

test("Cancel ends an export that waits for an endless script", async () => {
  const script = 'passlab.registerPass({ argument: "mine" }, () => { for (;;); });';
  const user = await visit(await linkTo({ source: named("f"), pipeline: "mine", script }));
  await user.press("Run it", "Export", /FileCheck/, "Cancel");
  await user.sees(".notice").toContain("cancelled");
  // Less than the engine's own time limit is allowed for this.
  await user.paste("Pipeline", "cse");
  await user.sees(".step.pass .name").toMatch(/^cse/);
});
