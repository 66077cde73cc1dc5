// The jobs that bench/engine.js times in the browser. Each takes text and gives text.

import { Engine } from "passlab/engine";

/** @typedef {{ source: string, pipeline: string }} Request */

/** @type {Record<number, Worker>} */
const workers = {};
const engine = new Engine({ threads: 2 });

const jobs = {
  /** The text that the latest job gave. */
  output: "",

  /**
   * The synchronous API, in a worker with a pool of this size.
   * @param {Request} request
   * @param {number} threads
   */
  async plain(request, threads) {
    const worker = (workers[threads] ??= new Worker("plain.js", { type: "module" }));
    worker.postMessage({ ...request, threads });
    const { output, ...times } = await new Promise((resolve) => (worker.onmessage = ({ data }) => resolve(data)));
    jobs.output = output;
    return times;
  },

  /**
   * Runs the program's `@main`.
   * @param {string} source
   */
  call: (source) => jobs.plain({ source, pipeline: "" }, 2),

  /**
   * As the playground runs it: with snapshots and journals, and with the texts and the trace crossing to the page.
   * @param {Request} request
   */
  async traced(request) {
    const start = performance.now();
    const run = await engine.run(request);
    jobs.output = (await run.ir("output")).text;
    return { time: performance.now() - start, passes: run.trace.timing.wall };
  },
};

Object.assign(window, { jobs });
