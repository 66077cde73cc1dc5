// `npm start [-- --quick] [Vite's flags]`: builds the WebAssembly and serves the page.

import { nodeTool, run } from "./command.js";
import { buildWasm, requestedProfile } from "./wasm.js";

buildWasm(requestedProfile(), { withCore: false });
run(nodeTool("vite/bin/vite.js", ...process.argv.slice(2).filter((flag) => flag !== "--quick")));
