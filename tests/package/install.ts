// Folders outside the checkout in which the package is installed, as a user would do it.

import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll } from "vitest";
import { type Environment, root } from "../../scripts/command.js";
import { wasmFolder } from "../../scripts/wasm.js";

/** What is committed, not what is in the working tree. */
export const GIT_URL = pathToFileURL(root).href;

/** Without the settings of the `npm test` that started this, and with the WebAssembly that it built. */
const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^(npm_(command|package|lifecycle|config_local)|INIT_CWD|NODE_ENV)/.test(name),
    ),
  ),
  PASSLAB_WASM: wasmFolder,
};

export const NPM_INSTALL = ["npm", "install", "--no-audit", "--no-fund", "--prefer-offline"];

export function runIn(cwd: string, [program = "", ...args]: string[], input?: string, settings?: Environment): string {
  return execFileSync(program, args, { cwd, env: { ...env, ...settings }, input, encoding: "utf8", stdio: "pipe" });
}

/** It is removed after the tests of the file or the `describe` that asks for it. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "passlab-"));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function installApp(folder: string, dependency: string, settings?: Environment): void {
  cpSync(new URL("app", import.meta.url), folder, { recursive: true });
  writeFileSync(join(folder, "package.json"), JSON.stringify({ name: "app", private: true, type: "module" }));
  runIn(folder, [...NPM_INSTALL, dependency], undefined, settings);
}
