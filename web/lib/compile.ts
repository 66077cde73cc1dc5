// Fetches and compiles a `.wasm` file.

/** `onBytes` hears how much of the file has come, after any compression is undone. */
export async function compile(
  url: URL,
  signal?: AbortSignal,
  onBytes?: (bytes: number) => void,
): Promise<WebAssembly.Module> {
  if (url.protocol === "file:") {
    return WebAssembly.compile(await process.getBuiltinModule("node:fs/promises").readFile(url));
  }
  const response = await fetch(url, { signal });
  if (!response.ok) throw new Error(`${url} answered with status ${response.status}`);
  // A broken transfer fails the compilation too, which reports it.
  if (onBytes) count(response.clone(), onBytes).catch(() => {});
  // Compiling while the bytes arrive needs the right type, which not every static host sends.
  return response.headers.get("Content-Type") === "application/wasm"
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer());
}

async function count({ body }: Response, onBytes: (bytes: number) => void): Promise<void> {
  const reader = body?.getReader();
  let bytes = 0;
  for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
    bytes += chunk.value.length;
    onBytes(bytes);
  }
}
