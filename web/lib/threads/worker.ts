// The script of every worker. Its first message makes it the engine's worker or a thread of the pool.

import type { FromWorker, Method, ToWorker } from "./protocol.js";
import { crashMessage, isCrash, load, serveAsThread } from "../runtime.js";
import { Service } from "../engine/service.js";
import { SourceChannel } from "./source-channel.js";

const service = new Service((progress) => post({ type: "progress", progress }));
const sources = new SourceChannel();
let onPoolStarted = () => {};

/** Bound now, since the global is taken away before a user's script runs. */
const post: (message: FromWorker) => void = postMessage.bind(globalThis);

/** The engine's own thread starts the pool, so that it can end all workers at once and hear of their traps. */
async function serve(threads: number, module: WebAssembly.Module): Promise<void> {
  await load(module, threads, (seat) => {
    post({ type: "needPool", seat });
    return new Promise((resolve) => (onPoolStarted = resolve));
  });
}

function call(method: Method, args: unknown[]): unknown {
  return Reflect.apply(service[method], service, args);
}

async function receive(message: ToWorker): Promise<void> {
  switch (message.type) {
    case "serve":
      return post({ type: "returned", value: await serve(message.threads, message.module) });
    case "join":
      return serveAsThread(message.seat, () => post({ type: "joined" }));
    case "poolStarted":
      return onPoolStarted();
    case "sourcePart":
      return sources.receivePart(message);
    case "call": {
      const value = await call(message.method, sources.receive(message));
      return post({ type: "returned", value, isSpent: service.isSpent() });
    }
  }
}

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  receive(data).catch((error: unknown) => {
    const fatal = data.type !== "call" || isCrash(error);
    post(fatal ? { type: "crashed", message: crashMessage(error) } : { type: "threw", error });
  });
});
