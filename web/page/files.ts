// Opens a file that the user chose or dropped: IR, a test, a crash reproducer, a log, a trace, a link or a script.

import { isTrace, readTrace } from "../views/import/trace";
import { decodeLink, linkIn } from "../views/link";
import type { Session } from "../views/session";
import { readTextFile } from "../views/text/decode";
import type { Keeper } from "./keeper";

export function openFile(file: File, session: Session, keeper: Keeper): Promise<boolean> {
  return keeper.tryToOpen(file.name, async () => {
    const source = await readTextFile(file);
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

/** Handlers that make an element take a dropped file. */
export function dropTarget(open: (file: File) => void, setHovered: (isHovered: boolean) => void) {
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
      open(file);
    },
  };
}
