// Installs from the git URL that are not npm's into a project. Each passes its own settings down to the build.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { root } from "../../scripts/command.js";
import { GIT_URL, NPM_INSTALL, runIn, scratchFolder } from "./install.js";

const PRIVATE = "func.func private @unused() { return }";

describe("npm install --global", { timeout: 600_000 }, () => {
  const prefix = scratchFolder();

  test("gives a passlab-opt that runs", () => {
    runIn(prefix, [...NPM_INSTALL, "--global", "--prefix", prefix, `git+${GIT_URL}`]);
    expect(runIn(prefix, [join(prefix, "bin", "passlab-opt"), "--symbol-dce"], PRIVATE)).toBe("module {\n}\n\n");
  });
});

describe("pnpm add", { timeout: 600_000 }, () => {
  const app = scratchFolder();

  test("gives a passlab-opt that runs", () => {
    // pnpm builds only what the project names, down to the commit.
    const onlyBuiltDependencies = [`passlab@git+${GIT_URL}#${runIn(root, ["git", "rev-parse", "HEAD"]).trim()}`];
    writeFileSync(join(app, "package.json"), JSON.stringify({ pnpm: { onlyBuiltDependencies } }));
    const pnpm = ["npx", "--yes", "--prefer-offline", "pnpm@10"];
    runIn(app, [...pnpm, "add", "--store-dir", join(app, "store"), `git+${GIT_URL}`]);
    expect(runIn(app, [...pnpm, "exec", "passlab-opt", "--symbol-dce"], PRIVATE)).toBe("module {\n}\n\n");
  });
});
