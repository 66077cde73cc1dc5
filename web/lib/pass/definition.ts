// How a pass that is written in JavaScript describes itself.

import type { Operation } from "../ir/operation.js";
import { bindings } from "../runtime.js";
import type { OptionInfo, OptionType, PassInfo } from "../types.js";
import type { OptionValue } from "../wasm/types.js";
import type { PassContext } from "./context.js";

export type { OptionValue };

export interface OptionDefinition {
  type: OptionType;
  description?: string;
  /** Whether it holds a list of values of `type`. */
  list?: boolean;
  /** An option that has no default and is not required may be unset. */
  required?: boolean;
  default?: OptionValue;
  /** The words of an enum. */
  choices?: string[];
}

export interface PassDefinition {
  /** The name in a pipeline. */
  argument: string;
  /** The name in reports. The default is `argument`. */
  name?: string;
  description?: string;
  /** The only kind of op that it can run on. */
  opName?: string;
  /** A name may be in camel case: `maxDepth` is `max-depth` in a pipeline. */
  options?: Record<string, OptionDefinition>;
  /** Descriptions by name. */
  statistics?: Record<string, string>;
  /** The options that are worth trying on a module, for `scheduleSpace`. Without this, only the defaults are tried. */
  schedules?(module: Operation): Record<string, OptionValue>[];
}

/** It must do its work before it returns: a promise is an error. */
export type PassCallback = (op: Operation, pass: PassContext) => unknown;

export interface ScriptedPass {
  definition: PassDefinition;
  callback: PassCallback;
}

let lastCallback = 0;

/** Rust knows a callback by a number. */
export function newCallbackId(): number {
  return ++lastCallback;
}

export function optionName(key: string): string {
  return key.replace(/(?<=[a-z\d])[A-Z]/g, (capital) => `-${capital.toLowerCase()}`).replaceAll("_", "-");
}

function spell(value: OptionValue): string {
  return bindings().spellOption(Array.isArray(value) ? value.map(String) : String(value));
}

/** The text between a pass's braces. */
export function spellOptions(options: Record<string, OptionValue>): string {
  return Object.entries(options)
    .map(([key, value]) => `${optionName(key)}=${spell(value)}`)
    .join(" ");
}

export function describePass({ definition, callback }: ScriptedPass): PassInfo {
  if (typeof callback !== "function") throw new TypeError(`a pass needs a function, not ${typeof callback}`);
  const { argument, name = argument, description = "", opName, options = {}, statistics = {} } = definition;
  if (typeof argument !== "string") throw new TypeError("a pass needs an `argument`: its name in a pipeline");
  return {
    argument,
    name,
    description,
    opName,
    options: Object.entries(options).map(([key, option]) => describeOption(key, option)),
    statistics: Object.entries(statistics).map(([name, description]) => ({ name, description })),
  };
}

function describeOption(key: string, option: OptionDefinition): OptionInfo {
  const { type, description = "", list = false, required = false, choices = [] } = option;
  const spelt = option.default === undefined ? undefined : spell(option.default);
  return { name: optionName(key), description, type, list, required, default: spelt, choices };
}
