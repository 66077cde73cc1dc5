import { join } from "node:path";
import { expect, test } from "vitest";
import { root } from "../../scripts/command.js";
import { GIT_URL, runIn, scratchFolder } from "./install.js";

const folder = scratchFolder();

test("cargo installs the native tool from a git URL", { timeout: 1_200_000 }, () => {
  // The checkout's target folder has the dependencies built already.
  const quickly = ["--debug", "--locked", "--target-dir", join(root, "target")];
  runIn(folder, ["cargo", "install", "--git", GIT_URL, "passlab-opt", "--root", folder, ...quickly]);
  const printed = runIn(
    folder,
    [join(folder, "bin", "passlab-opt"), "--symbol-dce"],
    "func.func private @unused() { return }",
  );
  expect(printed).toBe("module {\n}\n\n");
});
