// Opens a file that the user chose or dropped: IR, a test, a crash reproducer, a log or a trace.

import { isTrace, readTrace } from "../views/import/trace";
import type { Session } from "../views/session";
import { readTextFile } from "../views/text/decode";
import type { Keeper } from "./keeper";

export function openFile(file: File, session: Session, keeper: Keeper): Promise<void> {
  return keeper.tryToOpen(file.name, async () => {
    const source = await readTextFile(file);
    if (isTrace(source)) return openTrace(file.name, source, session, keeper);
    await session.learnPasses();
    const pipeline = session.commandIn(source)?.pipeline;
    const change = pipeline === undefined ? { source } : { source, pipeline };
    await keeper.openText(change, `Opened ${file.name}${pipeline === undefined ? "" : ", with its pipeline"}.`);
  });
}

async function openTrace(name: string, json: string, session: Session, keeper: Keeper): Promise<void> {
  const { request, ...trace } = readTrace(json);
  if (request) {
    const { source = "", pipeline = "", script = "" } = request;
    await keeper.openText({ source, pipeline, script }, `Opened ${name}.`);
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
    onDrop(event: DragEvent) {
      setHovered(false);
      const file = event.dataTransfer?.files[0];
      if (!file) return;
      event.preventDefault();
      open(file);
    },
  };
}
