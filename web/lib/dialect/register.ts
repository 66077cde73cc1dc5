// Turns a dialect's declaration into the plain data that crate/wasm/src/dialect defines it from.

import { Attribute, type AttributeLike } from "../ir/attribute.js";
import { Type } from "../ir/type.js";
import { describeException } from "../mlir-error.js";
import { PassRegistry } from "../pass/registry.js";
import { bindings } from "../runtime.js";
import type { DialectParts, OpParts, ParametricParts, SlotParts } from "../wasm/types.js";
import type { DialectDefinition } from "./definition.js";
import { DeclarationError, Field } from "./field.js";
import { type Hook, HOOK_HOST, HOOKS } from "./hooks.js";

const OP_NAME = /^[A-Za-z_][\w.]*$/;
const SLOT_KEYS = {
  value: ["is", "of", "optional", "variadic", "sameAs", "elementOf"],
  parameter: ["is", "of", "min", "max"],
  property: ["is", "of", "min", "max", "optional", "default"],
  region: ["is", "variadic"],
} as const;

/** Lets the modules that are parsed from now on use a dialect. Throws a `DeclarationError` at a mistake. */
export function registerDialect(definition: DialectDefinition): void {
  const registry = PassRegistry.current;
  const hooks = [...registry.hooks];
  const parts = dialectParts(new Field(definition), hooks);
  bindings().callHooksThrough(HOOK_HOST);
  try {
    registry.addDialects(JSON.stringify(parts), (old, key) => old.withDialect(parts, key));
  } catch (error) {
    throw error instanceof Error && "path" in error
      ? new DeclarationError(error.path as string[], error.message)
      : error;
  }
  registry.hooks = hooks;
}

function dialectParts(dialect: Field, hooks: Hook[]): DialectParts {
  const fields = dialect.fields("name", "description", "enums", "attributes", "types", "ops");
  const enums = fields.enums.each((name, field): [string, string[]] => {
    const cases = field.list().map((word) => word.word());
    if (cases.length === 0 || new Set(cases).size < cases.length) field.fail("an enum needs cases that differ");
    if (Object.hasOwn(Object(fields.attributes.value), name)) field.fail("an attribute has this name too");
    return [name, cases];
  });
  return {
    name: fields.name.word(),
    description: fields.description.get("string") ?? "",
    enums,
    attributes: fields.attributes.each((name, field) => parametricParts(name, field.fields("parameters", "format"))),
    types: fields.types.each((name, field) => {
      const type = field.fields("parameters", "format", "runsAs");
      return { ...parametricParts(name, type), runsAs: numbered(hooks, "runsAs", type.runsAs) };
    }),
    ops: fields.ops.each((name, op) => opParts(name, op, hooks), OP_NAME),
  };
}

/** Rust knows a function by its place among the hooks. */
function numbered(hooks: Hook[], role: keyof typeof HOOKS, field: Field): number | undefined {
  const callback = field.get("function");
  return callback && hooks.push(HOOKS[role](callback as never)) - 1;
}

function parametricParts(
  name: string,
  { parameters, format }: Record<"parameters" | "format", Field>,
): ParametricParts {
  return { name, parameters: slots(parameters, "parameter"), format: format.get("string") };
}

function opParts(name: string, field: Field, hooks: Hook[]): OpParts {
  const op = field.fields(
    ...(["description", "operands", "results", "properties", "regions", "traits", "effects", "parents"] as const),
    ...(["terminator", "format", "verify", "folds", "patterns", "evaluate"] as const),
  );
  const rules = (role: "fold" | "pattern", all: Field) =>
    all.each((name, rule): [string, number] => [name, numbered(hooks, role, rule) ?? rule.fail("expected a function")]);
  const effects = op.effects.each((kind, on) =>
    (on.value === true ? [undefined] : on.texts()).map((name): [string, string | undefined] => [kind, name]),
  );
  return {
    name,
    description: op.description.get("string") ?? "",
    operands: slots(op.operands, "value"),
    results: slots(op.results, "value"),
    properties: slots(op.properties, "property"),
    regions: slots(op.regions, "region"),
    traits: op.traits.texts(),
    effects: effects.flat(),
    parents: op.parents.texts(),
    terminator: op.terminator.get("string"),
    format: op.format.get("string") ?? "",
    verify: numbered(hooks, "verify", op.verify),
    evaluate: numbered(hooks, "evaluate", op.evaluate),
    folds: rules("fold", op.folds),
    patterns: rules("pattern", op.patterns),
  };
}

function slots(all: Field, role: keyof typeof SLOT_KEYS): SlotParts[] {
  return all.each((name, field) => {
    const isShorthand = field.value?.constructor !== Object;
    const slot: Partial<Record<string, Field>> = isShorthand ? { is: field } : field.fields(...SLOT_KEYS[role]);
    const is = constraints(slot.is);
    if (isShorthand && is.length === 0) field.fail('expected a constraint, such as "any"');
    return {
      name,
      is,
      of: constraints(slot.of),
      optional: slot.optional?.get("boolean") ?? false,
      variadic: slot.variadic?.get("boolean") ?? false,
      sameAs: slot.sameAs?.get("string"),
      elementOf: slot.elementOf?.get("string"),
      min: slot.min?.get("number"),
      max: slot.max?.get("number"),
      default: slot.default?.value === undefined ? undefined : defaultText(slot.default, is[0]),
    };
  });
}

function constraints(field: Field | undefined): string[] {
  return field?.list().flatMap((one) => (one.value instanceof Type ? String(one.value) : one.texts())) ?? [];
}

/** The dialect's own types and attributes do not exist yet, so a default of those kinds stays a text. */
function defaultText(field: Field, kind = "any"): string {
  const { value } = field;
  if (typeof value === "string" && (kind === "type" || (kind.startsWith("#") && value.startsWith("#")))) return value;
  if (typeof value === "string" && kind.startsWith("#")) return `${kind.replace(".", "<")} ${value}>`;
  try {
    if (kind === "integers" && Array.isArray(value)) return String(Attribute.denseArray(value, "i64"));
    const isNumber = (typeof value === "number" || typeof value === "bigint") && /\d|^index$/.test(kind);
    return String(isNumber ? Attribute.number(value, kind) : Attribute.from(value as AttributeLike));
  } catch (error) {
    return field.fail(describeException(error));
  }
}
