// Works around what `npm install --global` does with a git URL.
//
// npm clones the repository and runs `npm install` in the clone, but with `--global` still set. That links the
// package's global folder to the clone. npm then builds the package, deletes the clone, and unpacks into the dead link.

import { existsSync, lstatSync, mkdirSync, realpathSync, unlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { root } from "./command.js";

const { npm_config_global, npm_config_location, npm_config_global_prefix = "", _PACOTE_NO_PREPARE_ } = process.env;
const isGlobal = npm_config_global === "true" || npm_config_location === "global";
const isInClone = isGlobal && basename(root).startsWith("git-clone");

/** True in the install that makes the link, where a build would be wasted. */
export const linksClone = isInClone && _PACOTE_NO_PREPARE_ !== undefined;

/** Puts back the empty folder that npm means to unpack into. */
export function unlinkClone() {
  const folder = join(npm_config_global_prefix, process.platform === "win32" ? "" : "lib", "node_modules", "passlab");
  if (!isInClone || !existsSync(folder) || !lstatSync(folder).isSymbolicLink()) return;
  if (realpathSync(folder) !== realpathSync(root)) return;
  unlinkSync(folder);
  mkdirSync(folder);
}
