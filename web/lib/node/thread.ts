// A thread of the pool in Node.

import { workerData } from "node:worker_threads";
import { serveAsThread } from "../runtime.js";
import type { PoolSeat } from "../threads/protocol.js";

try {
  serveAsThread(workerData as PoolSeat, () => undefined);
} catch {
  // The thread that waits for this one traps in turn, and reports the cause.
}
