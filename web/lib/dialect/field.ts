// Reading a declaration, of which nothing is trusted to have its declared type.

/** A mistake in what `registerDialect` was given. */
export class DeclarationError extends TypeError {
  override readonly name = "DeclarationError";

  constructor(
    /** The keys that lead to the mistake, such as `["ops", "add", "format"]`. */
    readonly path: string[],
    problem: string,
  ) {
    super(path.length > 0 ? `${path.join(".")}: ${problem}` : problem);
  }
}

interface Kinds {
  string: string;
  number: number;
  boolean: boolean;
  function: (...args: unknown[]) => unknown;
}

const WORD = /^[A-Za-z_]\w*$/;

/** A part of a declaration, with the keys that lead to it. Absent, it reads as empty. */
export class Field {
  constructor(
    readonly value: unknown,
    readonly path: string[] = [],
  ) {}

  fail(problem: string): never {
    throw new DeclarationError(this.path, problem);
  }

  get<K extends keyof Kinds>(kind: K): Kinds[K] | undefined {
    if (this.value === undefined || typeof this.value === kind) return this.value as Kinds[K] | undefined;
    return this.fail(`expected a ${kind}, found ${typeof this.value}`);
  }

  word(): string {
    const word = this.get("string") ?? "";
    return WORD.test(word) ? word : this.fail("expected a name of letters, digits and '_'");
  }

  /** The elements of an array, or the value alone. */
  list(): Field[] {
    return [this.value ?? []].flat().map((element) => new Field(element, this.path));
  }

  texts(): string[] {
    return this.list().map((element) => element.get("string") ?? this.fail("expected a string, found undefined"));
  }

  /** The parts of an object that has no other keys. */
  fields<const K extends string>(...keys: K[]): Record<K, Field> {
    const given = this.#object();
    const stray = Object.keys(given).find((key) => !keys.includes(key as K));
    if (stray !== undefined) this.#at(stray).fail(`there is no such key; choose from ${keys.join(", ")}`);
    return Object.fromEntries(keys.map((key) => [key, this.#at(key)])) as Record<K, Field>;
  }

  /** Reads each entry of an object whose keys are names. */
  each<T>(read: (name: string, field: Field) => T, pattern = WORD): T[] {
    return Object.keys(this.#object()).map((name) =>
      pattern.test(name) ? read(name, this.#at(name)) : this.#at(name).fail("this cannot be a name in MLIR's text"),
    );
  }

  #at(key: string): Field {
    return new Field(this.#object()[key], [...this.path, key]);
  }

  #object(): Record<string, unknown> {
    const { value = {} } = this;
    if (typeof value === "object" && value && !Array.isArray(value)) return value as Record<string, unknown>;
    return this.fail("expected an object with a key for each part");
  }
}
