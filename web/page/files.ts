// Opens a file that the user chose or dropped: IR, a test, a crash reproducer, a log, a tree of dumps, a trace, a link or a script.

import { isTrace, readTrace } from "../views/import/trace";
import { decodeLink, linkIn } from "../views/link";
import type { Session } from "../views/session";
import { readTextFile } from "../views/text/decode";
import { chosenFolder, droppedFolder, type Folder } from "./folders";
import type { Keeper } from "./keeper";
import { stopWarmingUp } from "./warm-up";

export type Source = File | Folder;

/** A folder or a zip of dumps reads as one log. */
export async function textOf(source: Source): Promise<string> {
  const trees = () => import("../views/log/tree");
  if (!(source instanceof File)) return (await trees()).logOfFolder(await source.files());
  const isZip = (await source.slice(0, 4).text()) === "PK\x03\x04";
  return isZip ? (await trees()).logOfZip(source) : readTextFile(source);
}

export function openFile(file: Source, session: Session, keeper: Keeper): Promise<boolean> {
  stopWarmingUp();
  return keeper.tryToOpen(file.name, async () => {
    const source = await textOf(file);
    if (isTrace(source)) return openTrace(file.name, source, session, keeper);
    const link = linkIn(source);
    if (link) return keeper.openText(await decodeLink(link), `Opened ${file.name}.`);
    if (/\.m?js$/i.test(file.name)) return keeper.openText({ script: source }, `Opened ${file.name} as the JS pass.`);
    // The engine reads the file, and takes one call at a time.
    if (session.activity.value === "running") session.cancel();
    const pipeline = (await session.commands.firstIn(source))?.pipeline;
    const change = pipeline === undefined ? { source } : { source, pipeline };
    await keeper.openText(change, `Opened ${file.name}${pipeline === undefined ? "" : ", with its pipeline"}.`);
  });
}

async function openTrace(name: string, json: string, session: Session, keeper: Keeper): Promise<void> {
  const { request, ...trace } = readTrace(json);
  if (request) {
    const { source = "", pipeline = "", script = "" } = request;
    if (!(await keeper.openText({ source, pipeline, script }, `Opened ${name}.`))) return;
  }
  session.recording.value = { name, trace };
}

export function chooseFile(open: (file: File) => void): void {
  const input = document.createElement("input");
  input.type = "file";
  input.onchange = () => input.files?.[0] && open(input.files[0]);
  input.click();
}

export function chooseFolder(open: (folder: Folder) => void): void {
  const input = document.createElement("input");
  input.type = "file";
  input.webkitdirectory = true;
  input.onchange = () => open(chosenFolder([...(input.files ?? [])]));
  input.click();
}

/** Handlers that make an element take a dropped file. */
export function dropTarget(open: (source: Source) => void, setHovered: (isHovered: boolean) => void) {
  return {
    onDragOver(event: DragEvent) {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setHovered(true);
    },
    onDragLeave: () => setHovered(false),
    // It comes before the editors, each of which would insert the file's text.
    onDropCapture(event: DragEvent) {
      setHovered(false);
      const file = event.dataTransfer?.files[0];
      if (!file) return;
      event.preventDefault();
      event.stopPropagation();
      const entry = event.dataTransfer?.items[0]?.webkitGetAsEntry();
      open(entry?.isDirectory ? droppedFolder(entry as FileSystemDirectoryEntry) : file);
    },
  };
}
