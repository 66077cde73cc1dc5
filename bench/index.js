// `npm run bench [-- FLAG...]`: makes the release builds, and prints every figure of docs/performance.md.

import { join } from "node:path";
import { root, run } from "../scripts/command.js";
import { useRust } from "../scripts/toolchain.js";

/** @param {string[]} args */
const node = (...args) => run([process.execPath, join(root, String(args.shift())), ...args]);

useRust();
run(["cargo", "build", "--release"]);
for (const script of ["build", "package", "size"]) node(`scripts/${script}.js`);
for (const part of ["native", "engine", "page"]) node(`bench/${part}.js`, ...process.argv.slice(2));
