// A workspace as the fragment of a link: `v1.`, then its JSON, deflated, in base64url.
// Links that people have shared must keep opening, so a change of meaning needs a new version.

import { pacer } from "../lib/engine/pacer.js";

/** Everything that the user wrote. */
export interface Workspace {
  source: string;
  pipeline: string;
  /** The pipeline that `pipeline` is compared with. */
  rival: string;
  /** Passes written in JavaScript. */
  script: string;
  allowUnregistered: boolean;
}

export const EMPTY_WORKSPACE: Workspace = {
  source: "",
  pipeline: "",
  rival: "",
  script: "",
  allowUnregistered: true,
};

/** Of a whole address. Firefox opens none above 1 MiB, and Chrome none above 2 MiB. */
export const LONGEST_LINK = 1_000_000;

const VERSION = 1;
const MAX_INFLATED_BYTES = 128 << 20;
/** A multiple of three, so that each chunk is whole groups of base64. */
const CHUNK_BYTES = 3 << 12;
const DAMAGED = "it is damaged, or was cut short when it was copied";

export function isLink(fragment: string): boolean {
  return /^v\d+\./.test(fragment);
}

/** The fragment of the link that is all of `text`, as in a file that Share saved. */
export function linkIn(text: string): string | undefined {
  return /^https?:[^\s#]*#(v\d+\.\S*)$/.exec(text.trim())?.[1];
}

export async function encodeLink(workspace: Workspace): Promise<string> {
  const deflated = await pipe(jsonChunksOf(workspace), new CompressionStream("deflate"));
  const pace = pacer();
  let link = `v${VERSION}.`;
  for (const chunk of chunksOf(deflated)) {
    const base64 = btoa(String.fromCharCode(...chunk));
    link += base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
    await pace();
  }
  return link;
}

/** Throws an error whose message says why the link cannot be opened. */
export async function decodeLink(fragment: string): Promise<Workspace> {
  const [version, payload = ""] = fragment.split(".");
  if (version !== `v${VERSION}`) throw new Error("it was made by a newer version of passlab");
  try {
    const binary = atob(payload.replaceAll("-", "+").replaceAll("_", "/"));
    const deflated = Uint8Array.from(binary, (char) => char.charCodeAt(0));
    const json = await pipe(chunksOf(deflated), new DecompressionStream("deflate"));
    return workspaceOf(JSON.parse(new TextDecoder().decode(json)) as Record<string, unknown>);
  } catch (error) {
    throw error instanceof RangeError ? error : new Error(DAMAGED, { cause: error });
  }
}

function workspaceOf(stored: Record<string, unknown>): Workspace {
  const fields = Object.entries(EMPTY_WORKSPACE).map(([name, empty]) => {
    const value: unknown = stored[name] ?? empty;
    if (typeof value !== typeof empty) throw new TypeError(`${name} has the wrong type`);
    return [name, value];
  });
  return Object.fromEntries(fields) as Workspace;
}

/** A surrogate pair that a cut divides is written as two escapes, which read back as the pair. */
function* jsonChunksOf({ source, ...rest }: Workspace): Generator<Uint8Array<ArrayBuffer>> {
  const encoder = new TextEncoder();
  yield encoder.encode('{"source":"');
  for (let at = 0; at < source.length; at += CHUNK_BYTES) {
    yield encoder.encode(JSON.stringify(source.slice(at, at + CHUNK_BYTES)).slice(1, -1));
  }
  yield encoder.encode(`",${JSON.stringify(rest).slice(1)}`);
}

function* chunksOf(bytes: Uint8Array<ArrayBuffer>): Generator<Uint8Array<ArrayBuffer>> {
  for (let at = 0; at < bytes.length; at += CHUNK_BYTES) yield bytes.subarray(at, at + CHUNK_BYTES);
}

/** Feeds `codec` in small chunks, so that neither a large text nor a bomb stalls the page. */
async function pipe(
  chunks: Iterator<Uint8Array<ArrayBuffer>>,
  codec: CompressionStream | DecompressionStream,
): Promise<Uint8Array<ArrayBuffer>> {
  const pace = pacer();
  const input = new ReadableStream<BufferSource>({
    async pull(controller) {
      await pace();
      const chunk = chunks.next();
      if (chunk.done) controller.close();
      else controller.enqueue(chunk.value);
    },
  });
  let size = 0;
  const parts: Uint8Array<ArrayBuffer>[] = [];
  await input.pipeThrough(codec).pipeTo(
    new WritableStream({
      write(part: Uint8Array<ArrayBuffer>) {
        size += part.length;
        if (size > MAX_INFLATED_BYTES) {
          throw new RangeError(`it holds more than ${MAX_INFLATED_BYTES >> 20} MB`);
        }
        parts.push(part);
      },
    }),
  );
  return new Uint8Array(await new Blob(parts).arrayBuffer());
}
