// Running other programs, and failing with one sentence.

import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

/** @typedef {Record<string, string | undefined>} Environment */

/**
 * @param {string} sentence
 * @returns {never}
 */
export function fail(sentence) {
  console.error(`passlab: ${sentence}`);
  process.exit(1);
}

/**
 * The full path of the first of `names` that is on the PATH.
 * @param {string[]} names
 */
export function findProgram(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const suffix = process.platform === "win32" ? ".exe" : "";
  return names.flatMap((name) => folders.map((folder) => join(folder, name + suffix))).find(existsSync);
}

/**
 * The trimmed output of a command, or undefined if it fails.
 * @param {string[]} command
 */
export function outputOf([program = "", ...args]) {
  const { status, stdout } = spawnSync(program, args, { cwd: root, encoding: "utf8" });
  return status === 0 ? stdout.trim() : undefined;
}

/**
 * Runs a command in the project's root, on this terminal, and says whether it succeeded.
 * @param {string[]} command
 * @param {Environment} [environment]
 */
export function attempt([program = "", ...args], environment = {}) {
  const env = { ...process.env, ...environment };
  return spawnSync(program, args, { cwd: root, stdio: "inherit", env }).status === 0;
}

/**
 * Like `attempt`, but a failure ends the script.
 * @param {string[]} command
 * @param {Environment} [environment]
 */
export function run(command, environment) {
  if (!attempt(command, environment)) fail(`\`${command.join(" ")}\` failed.`);
}

/**
 * The command that runs a program of an installed npm package.
 * @param {string} script Its path under node_modules.
 * @param {string[]} args
 */
export function nodeTool(script, ...args) {
  return [process.execPath, join(root, "node_modules", script), ...args];
}
