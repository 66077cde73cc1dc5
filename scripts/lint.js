// `npm run lint`: formatting, clippy, ESLint and the type checker.

import { nodeTool, run } from "./command.js";
import { useNodeModules, useRust } from "./toolchain.js";
import { buildWasm } from "./wasm.js";

useRust();
useNodeModules();
run(["cargo", "fmt", "--all", "--check"]);
run(["cargo", "fmt", "--manifest-path=fuzz/Cargo.toml", "--check"]);
run(nodeTool("prettier/bin/prettier.cjs", "--check", "--log-level=warn", "**/*.{ts,tsx,js}"));
run(nodeTool("eslint/bin/eslint.js", "--max-warnings=0"));
run(["cargo", "clippy", "--workspace", "--all-targets", "--", "-D", "warnings"]);
run(["cargo", "clippy", "--manifest-path=fuzz/Cargo.toml", "--target-dir=target", "--", "-D", "warnings"]);
// The library is checked against the types that wasm-bindgen writes.
buildWasm("quick");
run(nodeTool("typescript/bin/tsc"));
