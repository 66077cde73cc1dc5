// Building ops from their custom syntax.

import { MLIRError } from "../mlir-error.js";
import { Attribute } from "./attribute.js";
import { Block } from "./block.js";
import { encodePosition, Operation, type Position } from "./operation.js";
import type { Scope } from "./scope.js";
import { Type } from "./type.js";
import { Value } from "./value.js";

/** What a template's hole takes. An op stands for its results, a list for its elements, and null for `?`. */
export type Splice =
  Value | Operation | Block | Type | Attribute | string | number | bigint | boolean | null | Iterable<Splice>;

type Piece = [kind: "text" | "literal", text: string] | [kind: "value" | "block" | "attribute", id: number];

/** Creates ops at a position, each after the one before. Only the verifier checks that they are valid. */
export class Builder {
  #position: Position;
  readonly #location?: string;

  /** The ops get `location`, or else that of the op which the position names or lies in. */
  constructor(position: Position & { location?: string }) {
    encodePosition(position);
    this.#position = { ...position };
    this.#location = position.location;
  }

  /** Creates the ops that a template spells, and gives the last. A spliced string is a type or a string, never syntax. */
  op(template: TemplateStringsArray, ...splices: Splice[]): Operation {
    if (!Array.isArray(template?.raw)) throw new TypeError("write b.op`…`, with no parentheses");
    const [scope, ...place] = encodePosition(this.#position);
    const pieces = piecesOf(scope, template.raw, splices);
    const build = (pieces: Piece[]) => scope.handle(Operation, scope.send("BuildOps", place, pieces, this.#location));
    let last: Operation;
    try {
      last = build(pieces);
    } catch (error) {
      // Only a float has a negative zero.
      if (!(error instanceof MLIRError && pieces.includes(SIGN_OF_ZERO))) throw error;
      last = build(pieces.filter((piece) => piece !== SIGN_OF_ZERO));
    }
    if (place[0] === "after" || place[0] === "start") this.#position = { after: last };
    return last;
  }

  /** Like `op`, and gives the one result of the last op. */
  value(template: TemplateStringsArray, ...splices: Splice[]): Value {
    return this.op(template, ...splices).result;
  }
}

const SIGN_OF_ZERO: Piece = ["text", "-"];
/** All that is whole ahead of a hole: strings, comments and the rest. What is left over is a string or a comment. */
const FINISHED = /"(?:[^"\\]|\\.)*"|\/\/.*\n|(?!\/\/)[^"]/gy;

function piecesOf(scope: Scope, texts: readonly string[], splices: Splice[]): Piece[] {
  let open = "";
  return texts.flatMap((text, index): Piece[] => {
    open = (open + text).replace(FINISHED, "");
    if (index >= splices.length || open.startsWith("//")) return [["text", text]];
    if (open) return [["text", text + escaped(String(splices[index]))]];
    return [["text", text], ...spliced(scope, splices[index])];
  });
}

function spliced(scope: Scope, splice: Splice | undefined): Piece[] {
  if (splice instanceof Value) return [["value", scope.idOf(Value, splice)]];
  if (splice instanceof Operation) return spliced(scope, splice.results);
  if (splice instanceof Block) return [["block", scope.idOf(Block, splice)]];
  if (splice instanceof Attribute) return [["attribute", splice.id]];
  if (splice instanceof Type || typeof splice === "boolean") return [["text", String(splice)]];
  if (typeof splice === "string") return [["literal", `"${escaped(splice)}"`]];
  if (typeof splice === "number" || typeof splice === "bigint") return numberPieces(splice);
  if (splice === null) return [["text", "?"]];
  if (!splice?.[Symbol.iterator]) throw new TypeError(`${splice} cannot be spliced into an op`);
  return [...splice].flatMap((element, index): Piece[] => [
    ["text", index > 0 ? ", " : ""],
    ...spliced(scope, element),
  ]);
}

function numberPieces(number: number | bigint): Piece[] {
  if (Object.is(number, -0)) return [SIGN_OF_ZERO, ["literal", "0"]];
  if (number < 0) return [["text", "-"], ...numberPieces(-number)];
  if (typeof number === "bigint" || Number.isInteger(number)) return [["literal", String(BigInt(number))]];
  if (!Number.isFinite(number)) throw new RangeError(`${number} has no literal: splice Attribute.float(…) instead`);
  return [["text", number.toExponential().replace(/^(\d)e/, "$1.0e")]];
}

function escaped(text: string): string {
  return text.replace(/["\\]|[^ -\uffff]/g, (special) => `\\${special.charCodeAt(0).toString(16).padStart(2, "0")}`);
}
