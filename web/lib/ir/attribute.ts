// Attributes. Types need no class: they are their text, such as "i32".

import { diagnosed } from "../mlir-error.js";
import { bindings } from "../runtime.js";
import type { AttributeContents, AttributeParts } from "../wasm/types.js";

/** `other` covers the kinds that are read through their text. */
export type AttributeKind = AttributeContents["kind"];

export type AttributeValue = undefined | boolean | bigint | number | string | Attribute[] | Record<string, Attribute>;

/** What `Attribute.from` takes. */
export type AttributeLike =
  Attribute | boolean | bigint | number | string | AttributeLike[] | { [name: string]: AttributeLike };

/** An immutable attribute. It belongs to no module. */
export class Attribute {
  /** @internal */
  readonly id: number;

  private constructor(id: number) {
    this.id = id;
  }

  /** @internal */
  static at(id: number): Attribute {
    return new Attribute(id);
  }

  /** @internal */
  static entries(entries: [string, number][]): Record<string, Attribute> {
    return Object.fromEntries(entries.map(([name, id]) => [name, new Attribute(id)]));
  }

  /** @internal */
  static ids(attributes: Record<string, AttributeLike>): [string, number][] {
    return Object.entries(attributes).map(([name, value]) => [name, Attribute.from(value).id]);
  }

  static #make(parts: AttributeParts): Attribute {
    return new Attribute(diagnosed("Unable to make the attribute", () => bindings().makeAttribute(parts)));
  }

  /** Reads MLIR's syntax, such as `dense<1.0> : vector<4xf32>`. */
  static parse(text: string): Attribute {
    return Attribute.#make({ text });
  }

  /** A bigint or a whole number becomes an `i64`, any other number an `f64`, and an object a dictionary. */
  static from(value: AttributeLike): Attribute {
    if (value instanceof Attribute) return value;
    if (typeof value === "boolean") return Attribute.parse(String(value));
    if (typeof value === "string") return Attribute.#make({ string: value });
    if (typeof value === "bigint") return Attribute.integer(value);
    if (typeof value === "number")
      return Number.isSafeInteger(value) ? Attribute.integer(value) : Attribute.float(value);
    if (Array.isArray(value)) return Attribute.#make({ array: value.map((element) => Attribute.from(element).id) });
    if (value?.constructor === Object) return Attribute.#make({ dictionary: Attribute.ids(value) });
    throw new TypeError(`${value} cannot be an attribute`);
  }

  /** Throws if the value does not fit the type. */
  static integer(value: bigint | number, type = "i64"): Attribute {
    return Attribute.parse(`${BigInt(value)} : ${type}`);
  }

  /** Rounds to the nearest value of the type. */
  static float(value: number, type = "f64"): Attribute {
    return Attribute.#make({ float: [value, type] });
  }

  static unit(): Attribute {
    return Attribute.parse("unit");
  }

  static ofType(type: string): Attribute {
    return Attribute.#make({ type });
  }

  /** A reference such as `@main`. */
  static symbol(name: string): Attribute {
    return Attribute.#make({ symbol: name });
  }

  get kind(): AttributeKind {
    return bindings().attributeContents(this.id).kind;
  }

  /** The type of a number or of elements. */
  get type(): string | undefined {
    return bindings().attributeType(this.id);
  }

  /** An integer is a bigint, signed unless its type is unsigned. A type is its text, and a symbol its name. */
  get value(): AttributeValue {
    const contents = bindings().attributeContents(this.id);
    switch (contents.kind) {
      case "unit":
      case "other":
        return undefined;
      case "integer":
        return BigInt(contents.value);
      case "array":
        return contents.value.map(Attribute.at);
      case "dictionary":
        return Attribute.entries(contents.value);
      default:
        return contents.value;
    }
  }

  equals(other: AttributeLike): boolean {
    return this.id === Attribute.from(other).id;
  }

  toString(): string {
    return bindings().attributeText(this.id);
  }
}
