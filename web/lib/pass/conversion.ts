// How a dialect conversion that is written in JavaScript describes itself.

import type { Builder } from "../ir/builder.js";
import type { Operation } from "../ir/operation.js";
import type { Type, TypeLike } from "../ir/type.js";
import type { Value } from "../ir/value.js";
import type { ConversionParts } from "../wasm/types.js";

/** A name is that of a dialect or of an op. What is said of an op goes before what is said of its dialect. */
export interface Conversion {
  /** The ops that must go. One that has a pattern and is named nowhere must go too. */
  illegal?: string[];
  /** The ops that may stay. */
  legal?: string[];
  /** The ops that may stay if their function says so. */
  legalIf?: Record<string, (op: Operation) => unknown>;
  /** Whether ops that are named nowhere must go too. By default they stay. */
  full?: boolean;
  /** The type that stands for one, or nothing to keep it. */
  convertType?(type: Type): TypeLike | undefined | null | false;
  /** The ops that only get new types. The default is `func`, `scf`, `cf` and `arith.select`. */
  retype?: string[];
  patterns: ConversionPattern[];
}

export interface ConversionPattern {
  /** The name that the trace credits with its rewrites. The default is `opName`. */
  name?: string;
  /** The kind of op that it converts. */
  opName: string;
  /** It replaces, erases or changes the op. `operands` are converted already. If not, a string that it returns says why. */
  rewrite(op: Operation, b: Builder, operands: Value[]): unknown;
}

const KEYS = ["illegal", "legal", "legalIf", "full", "convertType", "retype", "patterns"];
const RETYPED = ["func", "scf", "cf", "arith.select"];

export function conversionParts(conversion: Conversion): ConversionParts {
  const stray = Object.keys(conversion).find((key) => !KEYS.includes(key));
  if (stray !== undefined) throw new TypeError(`a conversion has no '${stray}'; choose from ${KEYS.join(", ")}`);
  const { illegal = [], legal = [], legalIf = {}, full = false, convertType, patterns } = conversion;
  if (!Array.isArray(patterns)) throw new TypeError("a conversion needs a list of patterns");
  return {
    illegal,
    legal,
    legalIf: Object.entries(legalIf).map(([name, rewrite]) => ({ name, rewrite })),
    full,
    convertType: convertType?.bind(conversion),
    retype: conversion.retype ?? (convertType ? RETYPED : []),
    patterns: patterns.map((pattern) => ({
      name: String(pattern.name ?? pattern.opName),
      opName: pattern.opName,
      rewrite: pattern.rewrite.bind(pattern),
    })),
  };
}
