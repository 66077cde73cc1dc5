// A worker that runs a pipeline through the synchronous API, or without one the program, and times it.

/** @type {Promise<typeof import("passlab")>} */
const library = import(new URL("../../package/lib/index.js", import.meta.url).href);

onmessage = async ({ data: { source, pipeline, threads } }) => {
  const { init, Module, PassManager } = await library;
  await init({ threads });
  const start = performance.now();
  const module = Module.parse(source);
  const parsed = performance.now();
  if (pipeline) PassManager.parse(pipeline).run(module);
  const passes = performance.now() - parsed;
  const output = String(pipeline ? module : module.call("main").results[0]);
  postMessage({ output, time: performance.now() - start, passes });
  module.dispose();
};
