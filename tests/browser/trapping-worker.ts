// A worker that calls `init` for a pool, and makes a thread of that pool panic.

import { init, Module, PassManager } from "../../web/lib/index.js";
import { manyFunctions } from "../engine/workload.js";

const { threads } = await init({ threads: 2 });
const module = Module.parse(manyFunctions(8, 1));
// Folds rely on valid IR, so with the verifier off this one reads an operand that is not there.
module.operation.walk("arith.addi", (add) => (add.operands = []));
try {
  PassManager.parse("builtin.module(func.func(canonicalize))").enableVerifier(false).run(module);
  postMessage("no failure");
} catch (error) {
  module.dispose();
  postMessage(`${(error as Error).name} with ${threads} threads`);
}
