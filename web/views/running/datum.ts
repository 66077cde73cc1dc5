// How a result reads.

import type { Datum } from "passlab/engine";

const MOST_ELEMENTS = 64;
const SINGLE_DIGITS = [1, 2, 3, 4, 5, 6, 7, 8, 9];

/** As arguments are written. A long array is cut short. */
export function formatDatum(datum: Datum): string {
  if (datum === null) return "poison";
  if (typeof datum !== "object") return formatNumber(datum);
  const { shape, elements } = datum;
  const shown = Array.from<Datum>(elements.slice(0, MOST_ELEMENTS)).map(formatDatum);
  if (elements.length > MOST_ELEMENTS) return `${shape.join("×")}: [${shown.join(", ")}, …]`;
  return elements.length === 0 ? "[]" : nested(shape, shown);
}

function nested([count, ...inner]: number[], elements: string[]): string {
  if (count === undefined) return elements.join();
  const size = elements.length / count;
  const rows = Array.from({ length: count }, (_, row) => nested(inner, elements.slice(row * size, (row + 1) * size)));
  return `[${rows.join(", ")}]`;
}

/** A fraction that an `f32` holds gets the fewest digits that tell it from other `f32`s. */
function formatNumber(number: number | bigint): string {
  if (typeof number === "bigint" || Number.isSafeInteger(number)) return Object.is(number, -0) ? "-0" : String(number);
  const rounded = SINGLE_DIGITS.map((digits) => Number(number.toPrecision(digits)));
  return String(rounded.find((short) => Math.fround(short) === number) ?? number);
}
