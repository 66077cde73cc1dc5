// The files of a folder that the user chose or dropped.

export interface Folder {
  name: string;
  /** By path. */
  files: () => Promise<Map<string, File>>;
}

const MOST_FILES = 200_000;

export function chosenFolder(files: File[]): Folder {
  const name = files[0]?.webkitRelativePath.split("/")[0] ?? "The folder";
  return { name, files: async () => new Map(files.map((file) => [file.webkitRelativePath, file])) };
}

export function droppedFolder(root: FileSystemDirectoryEntry): Folder {
  const files = async () => {
    const found = new Map<string, File>();
    const entries: FileSystemEntry[] = [root];
    for (const entry of entries) {
      if (entries.length > MOST_FILES) throw new Error(`it has more than ${MOST_FILES} files`);
      if (entry.isFile)
        found.set(entry.fullPath, await new Promise((...settle) => (entry as FileSystemFileEntry).file(...settle)));
      else for await (const inner of entriesIn(entry as FileSystemDirectoryEntry)) entries.push(inner);
    }
    return found;
  };
  return { name: root.name, files };
}

/** A reader gives some at a time. */
async function* entriesIn(folder: FileSystemDirectoryEntry): AsyncGenerator<FileSystemEntry> {
  const reader = folder.createReader();
  const next = () => new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
  for (let some = await next(); some.length > 0; some = await next()) yield* some;
}
