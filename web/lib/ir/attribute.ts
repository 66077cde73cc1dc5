// Attributes: making them, and reading what they hold.

import { diagnosed } from "../mlir-error.js";
import { bindings } from "../runtime.js";
import type { AttributeContents, AttributeParts, TypedArray } from "../wasm/types.js";
import { type AffineMap, affineMapText } from "./affine.js";
import { type Parameter, parametersOf, Type, type TypeLike, typeText } from "./type.js";

/** `other` covers the kinds that are read through their text. */
export type AttributeKind = AttributeContents["kind"];

export type AttributeValue = undefined | boolean | bigint | number | string | Attribute[] | Record<string, Attribute>;

/** What `Attribute.from` takes. */
export type AttributeLike =
  Attribute | Type | boolean | bigint | number | string | AttributeLike[] | { [name: string]: AttributeLike };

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
    if (value instanceof Type) return Attribute.ofType(value);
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
  static integer(value: bigint | number, type: TypeLike = "i64"): Attribute {
    return Attribute.parse(`${BigInt(value)} : ${type}`);
  }

  /** Rounds to the nearest value of the type. */
  static float(value: number, type: TypeLike = "f64"): Attribute {
    return Attribute.#make({ float: [value, typeText(type)] });
  }

  /** An integer or a float, as the type has it. */
  static number(value: bigint | number, type: TypeLike): Attribute {
    return Type.from(type).kind === "float" ? Attribute.float(Number(value), type) : Attribute.integer(value, type);
  }

  /** `dense<…>` of a tensor or a vector, from its elements in row-major order, or from one for all. */
  static dense(elements: Iterable<bigint | number> | bigint | number, type: TypeLike): Attribute {
    const { element } = Type.from(type);
    const scalar = element?.element ?? element;
    const numbers = typeof elements === "object" ? elements : [elements];
    const isWide = scalar?.kind !== "float" && (scalar?.width ?? 64) > 32;
    const narrow = isWide ? new Float64Array() : Float64Array.from(numbers, Number);
    const wide = BigInt64Array.from(isWide ? numbers : [], (number) => within64Bits(BigInt(number)));
    return new Attribute(bindings().makeDense(String(type), narrow, wide));
  }

  /** `array<i64: …>`, which a property of the kind `integers` holds. */
  static denseArray(elements: Iterable<bigint | number>, element: TypeLike = "i64"): Attribute {
    const type = Type.from(element);
    const spell = (number: bigint | number) =>
      type.kind === "float" || type.width === 1 ? String(Attribute.number(number, type)).split(" ")[0] : BigInt(number);
    const listed = Array.from(elements, spell).join();
    return Attribute.parse(`array<${type}${listed && ": "}${listed}>`);
  }

  static affineMap(map: AffineMap): Attribute {
    return Attribute.parse(affineMapText(map));
  }

  static unit(): Attribute {
    return Attribute.parse("unit");
  }

  static ofType(type: TypeLike): Attribute {
    return Attribute.#make({ type: typeText(type) });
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

  /** A copy of the numbers of `dense<…>` or `array<…>`, in row-major order. A complex number is its two parts. */
  get elements(): TypedArray | undefined {
    return bindings().attributeElements(this.id);
  }

  /** The inputs and the results of an `affine_map<…>`. */
  get affineMap(): AffineMap | undefined {
    return bindings().attributeAffineMap(this.id);
  }

  /** The word of an enum that is an attribute of its own, such as `nsw, nuw` in `#arith.overflow<nsw, nuw>`. */
  get case(): string | undefined {
    return bindings().attributeCase(this.id);
  }

  /** Those of an attribute that `registerDialect` declared, by name. */
  get parameters(): Record<string, Parameter> {
    return parametersOf(bindings().attributeParameters(this.id));
  }

  equals(other: AttributeLike): boolean {
    return this.id === Attribute.from(other).id;
  }

  toString(): string {
    return bindings().attributeText(this.id);
  }
}

function within64Bits(number: bigint): bigint {
  if (BigInt.asIntN(64, number) === number || BigInt.asUintN(64, number) === number) return number;
  throw new RangeError(`${number} does not fit 64 bits`);
}
