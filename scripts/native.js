// Builds the native `passlab-opt`, for tests that run it.

import { join } from "node:path";
import { root, run } from "./command.js";
import { useRust } from "./toolchain.js";

/** Its path. `PASSLAB_OPT` names one that is built already. */
export function nativeTool() {
  if (process.env.PASSLAB_OPT) return process.env.PASSLAB_OPT;
  useRust();
  run(["cargo", "build", "--quiet"]);
  return join(process.env.CARGO_TARGET_DIR ?? join(root, "target"), "debug", "passlab-opt");
}
