// An install that compiles the WebAssembly, as a user's does. It takes minutes, so it runs only when it is named.

import { expect, test } from "vitest";
import { installApp, GIT_URL, runIn, scratchFolder } from "../package/install.js";

const app = scratchFolder();

test("an install from the git URL compiles a module that runs", { timeout: 3_600_000 }, () => {
  installApp(app, `git+${GIT_URL}`, { PASSLAB_WASM: undefined, PASSLAB_QUICK: process.env.PASSLAB_QUICK ?? "1" });
  const script = 'import { optimize } from "./optimize.js"; console.log((await optimize()).text);';
  expect(runIn(app, [process.execPath, "--input-type=module", "--eval", script])).toContain(
    "arith.constant 3998 : i32",
  );
});
