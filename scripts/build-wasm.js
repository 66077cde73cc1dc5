// `npm run build:wasm [-- --quick]`: builds the WebAssembly alone, for a dev server that is already running.

import { buildWasm, requestedProfile } from "./wasm.js";

buildWasm(requestedProfile(), { withCore: false });
