// Writes to the clipboard.

/** False where the browser refuses, as it does outside a secure context. */
export async function copyText(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

/**
 * False where the browser refuses, and where `text` rejects. Safari allows a write only during the click itself, so
 * this must be called before anything is awaited.
 */
export async function copyPromised(text: Promise<string>): Promise<boolean> {
  const blob = text.then((made) => new Blob([made], { type: "text/plain" }));
  // The caller hears of a failure from `text`.
  blob.catch(() => {});
  try {
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    return true;
  } catch {
    // Firefox has `ClipboardItem` only from version 127.
    return text.then(copyText, () => false);
  }
}
