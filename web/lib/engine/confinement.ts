// Takes from the engine's worker all that a user's script could use to reach the network, storage or other windows.

/** The language's own globals, and those that only compute. Whatever a later browser adds is left out by default. */
const KEPT = new Set(
  `AggregateError Array ArrayBuffer Atomics BigInt BigInt64Array BigUint64Array Boolean DataView Date Error EvalError
  FinalizationRegistry Float16Array Float32Array Float64Array Function Infinity Int16Array Int32Array Int8Array Intl
  Iterator JSON Map Math NaN Number Object Promise Proxy RangeError ReferenceError Reflect RegExp Set SharedArrayBuffer
  String Symbol SyntaxError TypeError URIError Uint16Array Uint32Array Uint8Array Uint8ClampedArray WeakMap WeakRef
  WeakSet WebAssembly decodeURI decodeURIComponent encodeURI encodeURIComponent globalThis isFinite isNaN parseFloat
  parseInt undefined Performance TextDecoder TextEncoder atob btoa console constructor performance self
  structuredClone`.split(/\s+/),
);

/** There is no way back, so the worker takes what it needs for itself beforehand. */
export function confine(): void {
  for (let scope = globalThis; scope !== Object.prototype; scope = Object.getPrototypeOf(scope)) {
    for (const name of Object.getOwnPropertyNames(scope)) if (!KEPT.has(name)) Reflect.deleteProperty(scope, name);
  }
  disableFunctionConstructors();
}

/** Code made from text could spell `import()`, which is syntax and so cannot be deleted. */
function disableFunctionConstructors(): void {
  function refuse(): never {
    throw new EvalError("a pass's script cannot make code from text");
  }
  refuse.prototype = Function.prototype;
  for (const sample of [() => {}, async () => {}, function* () {}, async function* () {}]) {
    Object.defineProperty(Object.getPrototypeOf(sample), "constructor", { value: refuse });
  }
  Object.defineProperty(globalThis, "Function", { value: refuse });
}

/**
 * Spells `import` and `export` with an escape. In a string, a comment or a property's name that means the same; as a
 * keyword it is a syntax error.
 */
export function withoutModuleSyntax(source: string): string {
  return source.replace(/\bimport\b/g, "i\\u006dport").replace(/\bexport\b/g, "e\\u0078port");
}
