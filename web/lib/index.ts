// The library: the synchronous API, and the engine that runs it in a worker.

export * from "./api.js";
export * from "./engine.js";
export { init, type InitOptions } from "./init.js";
