// Types with their structure. Whatever gives a type gives its text, and whatever takes one takes either.

import { diagnosed } from "../mlir-error.js";
import { bindings } from "../runtime.js";
import type { DialectContents, TypeContents } from "../wasm/types.js";
import { Attribute } from "./attribute.js";

/** A type, or its text. */
export type TypeLike = Type | string;

export type TypeKind = TypeContents["kind"];

/** The size of each dimension, or null for a dynamic one. */
export type Shape = readonly (number | null)[];

/** An integer is a number, unless only a bigint holds it. An enum is its case. */
export type Parameter = number | bigint | boolean | string | Type | Attribute;

/** An immutable type. It belongs to no module, and `String` gives its text. */
export class Type {
  readonly #contents: TypeContents;

  private constructor(text: string) {
    this.#contents = diagnosed("Unable to parse the type", () => bindings().typeContents(text));
  }

  /** Reads a text such as `value.type`. Throws an `MLIRError` unless it is one type. */
  static from(type: TypeLike): Type {
    if (type instanceof Type) return type;
    if (typeof type !== "string") throw new TypeError(`expected a type or its text, found ${typeof type}`);
    return new Type(type);
  }

  /** With no shape it is unranked. */
  static tensor(shape: Shape | undefined, element: TypeLike, encoding?: Attribute): Type {
    return shaped("tensor", shape?.map(sizeText), element, [encoding]);
  }

  /** With no shape it is unranked. */
  static memref(shape: Shape | undefined, element: TypeLike, layout?: Attribute, memorySpace?: Attribute): Type {
    return shaped("memref", shape?.map(sizeText), element, [layout, memorySpace]);
  }

  static vector(shape: Shape, element: TypeLike, scalable: readonly boolean[] = []): Type {
    const sizes = shape.map((size, index) => (scalable[index] ? `[${sizeText(size)}]` : sizeText(size)));
    return shaped("vector", sizes, element, []);
  }

  static function(inputs: readonly TypeLike[], results: readonly TypeLike[]): Type {
    return new Type(`(${inputs.map(Type.from).join()}) -> (${results.map(Type.from).join()})`);
  }

  /** `dialect` is a type of a registered dialect, and `opaque` one of any other. */
  get kind(): TypeKind {
    return this.#contents.kind;
  }

  /** The bits of an integer or a float. */
  get width(): number | undefined {
    return this.#contents.width;
  }

  /** That of an integer. */
  get signedness(): "signless" | "signed" | "unsigned" | undefined {
    return this.#contents.signedness;
  }

  /** That of a vector, or of a ranked tensor or memref. */
  get shape(): (number | null)[] | undefined {
    return this.#contents.shape?.map((size) => (size < 0 ? null : size));
  }

  /** For each dimension of a vector, whether it is scalable. */
  get scalable(): boolean[] {
    return [...this.#contents.scalable];
  }

  /** That of a vector, a tensor, a memref or a complex number. */
  get element(): Type | undefined {
    return this.#contents.element === undefined ? undefined : new Type(this.#contents.element);
  }

  get encoding(): Attribute | undefined {
    return optional(this.#contents.encoding);
  }

  /** Undefined for the identity. */
  get layout(): Attribute | undefined {
    return optional(this.#contents.layout);
  }

  get memorySpace(): Attribute | undefined {
    return optional(this.#contents.memorySpace);
  }

  /** Those of a function, or the members of a tuple. */
  get inputs(): Type[] {
    return this.#contents.inputs.map(Type.from);
  }

  /** Those of a function. */
  get results(): Type[] {
    return this.#contents.results.map(Type.from);
  }

  /** That of a dialect's type, such as `poly.poly`. */
  get name(): string | undefined {
    return this.#contents.dialect?.name;
  }

  /** Those of a type that `registerDialect` declared, by name. */
  get parameters(): Record<string, Parameter> {
    return parametersOf(this.#contents.dialect);
  }

  /** The same kind of container, with another shape. */
  withShape(shape: Shape): Type {
    return this.#rebuilt(shape, this.element);
  }

  /** The same kind of container, with another element. */
  withElement(element: TypeLike): Type {
    return this.#rebuilt(this.shape, element);
  }

  #rebuilt(shape: Shape | undefined, element: TypeLike = ""): Type {
    if (this.kind === "tensor") return Type.tensor(shape, element, this.encoding);
    if (this.kind === "memref") return Type.memref(shape, element, this.layout, this.memorySpace);
    if (this.kind === "vector") return Type.vector(shape ?? [], element, this.scalable);
    throw new TypeError(`'${this}' is no vector, tensor or memref`);
  }

  equals(other: TypeLike): boolean {
    return String(this) === String(Type.from(other));
  }

  toString(): string {
    return this.#contents.text;
  }
}

/** Anything else is left for the WebAssembly to refuse. */
export function typeText(type: TypeLike): string {
  return type instanceof Type ? String(type) : type;
}

export function parametersOf(contents: DialectContents | undefined): Record<string, Parameter> {
  return Object.fromEntries(contents?.parameters.map(([name, id]) => [name, unwrapped(Attribute.at(id))]) ?? []);
}

function unwrapped(attribute: Attribute): Parameter {
  const { kind, value } = attribute;
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : value;
  if (kind === "type") return Type.from(String(value));
  return value === undefined || typeof value === "object" ? (attribute.case ?? attribute) : value;
}

function optional(id: number | undefined): Attribute | undefined {
  return id === undefined ? undefined : Attribute.at(id);
}

function sizeText(size: number | null): string {
  if (size === null) return "?";
  if (Number.isSafeInteger(size) && size >= 0) return String(size);
  throw new RangeError(`a size is a whole number or null, not ${size}`);
}

function shaped(kind: string, sizes = ["*"], element: TypeLike, details: (Attribute | undefined)[]): Type {
  const given = details.flatMap((detail) => (detail === undefined ? [] : `, ${Attribute.from(detail)}`));
  return Type.from(`${kind}<${[...sizes, Type.from(element)].join("x")}${given.join("")}>`);
}
