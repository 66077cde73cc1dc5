// The exports of a session's own run. Cancel and the next edit end that run, and so the wait for it.

import type { Session } from "../session";
import { foreignOps } from "../text/foreign";
import { caveatsOf } from "./caveats";
import { toCommand, type Invocation } from "./command";
import { toFileCheckTest, type TestChunk } from "./filecheck";
import { toSnippet } from "./snippet";

export interface Exported {
  text: string;
  /** They are in the text too, where it has comments. */
  caveats: string[];
}

export async function exportCommand(session: Session): Promise<Exported> {
  const invocation = await invocationOf(session);
  return { text: toCommand(invocation), caveats: invocation.caveats };
}

export async function exportTest(session: Session): Promise<Exported> {
  const invocation = await invocationOf(session);
  const chunks = await chunksOf(session);
  if (chunks.every(({ output }) => output === undefined)) throw new Error("the pipeline must succeed first");
  return { text: toFileCheckTest(invocation, chunks), caveats: invocation.caveats };
}

/** An embed reads the pipeline as the page does, so it gets the one that was typed. */
export function exportSnippet(session: Session, script: URL): Exported {
  const { source, pipeline } = session.workspace.value;
  const caveats = session.request().script ? ["Your JS passes are not part of it."] : [];
  return { text: toSnippet(source, pipeline, script), caveats };
}

async function invocationOf(session: Session): Promise<Invocation> {
  await session.settle();
  const reading = session.reading.value;
  if (reading?.canonical === undefined) throw new Error("the pipeline has an error");
  const diagnostics = session.chunks.results.value?.flatMap((chunk) => chunk.diagnostics) ?? session.diagnostics.value;
  const [foreign] = foreignOps(session.ran.value.source, session.registry.value);
  return {
    pipeline: reading.canonical,
    allowUnregistered: session.ran.value.allowUnregistered,
    marker: session.chunks.marker.value,
    caveats: [
      ...caveatsOf(reading, diagnostics),
      ...(foreign ? [`mlir-opt needs the dialect ${foreign.dialect} to read the input.`] : []),
    ],
  };
}

async function chunksOf(session: Session): Promise<TestChunk[]> {
  const { source } = session.ran.value;
  const results = session.chunks.results.value;
  if (results) {
    const inputs = session.chunks.all.value.map(({ range }) => source.slice(range.from, range.to));
    return inputs.map((input, index) => ({ input, output: results[index]?.output }));
  }
  const run = session.run.value;
  return [{ input: source, output: run?.trace.succeeded ? (await run.ir("output")).text : undefined }];
}
