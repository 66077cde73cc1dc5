// How far the engine's download has come.

import type { Download, Engine } from "passlab/engine";
import { useEffect, useState } from "preact/hooks";

const LABELS = { core: "Loading the engine…", full: "Loading all dialects and passes…" };

export function useDownload(engine: Engine): Download | undefined {
  const [download, setDownload] = useState<Download>();
  useEffect(() => engine.watchDownloads(setDownload), [engine]);
  return download;
}

/** `isAlone`: there is no result, so it takes the result's place. */
export function DownloadProgress({ download, isAlone }: { download: Download; isAlone: boolean }) {
  return (
    <label class={isAlone ? "empty download" : "banner download"}>
      {LABELS[download.module]}
      <progress value={download.loaded} max={download.total} />
    </label>
  );
}
