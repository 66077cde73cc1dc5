// `npm run lint`: formatting, clippy, ESLint and the type checker.

import { nodeTool, run } from "./command.js";
import { useNodeModules, useRust } from "./toolchain.js";
import { buildWasm } from "./wasm.js";

useRust();
useNodeModules();
run(["cargo", "fmt", "--all", "--check"]);
run(nodeTool("prettier/bin/prettier.cjs", "--check", "--log-level=warn", "**/*.{ts,tsx,js}"));
run(nodeTool("eslint/bin/eslint.js", "--max-warnings=0"));
run(["cargo", "clippy", "--workspace", "--all-targets", "--", "-D", "warnings"]);
// The library is checked against the types that wasm-bindgen writes.
buildWasm("quick");
run(nodeTool("typescript/bin/tsc"));
