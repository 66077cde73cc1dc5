// `npm run build [-- --quick]`: writes the static site to dist/.

import { nodeTool, run } from "./command.js";
import { buildWasm, requestedProfile } from "./wasm.js";

buildWasm(requestedProfile());
run(nodeTool("vite/bin/vite.js", "build"));
