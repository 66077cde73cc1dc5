// Tables as CSV that a spreadsheet reads as data, never as formulas.

export type Cell = string | number;

export function toCsv(rows: Cell[][]): string {
  return rows.map((row) => row.map(spell).join(",") + "\r\n").join("");
}

function spell(cell: Cell): string {
  if (typeof cell === "number") return String(cell);
  const text = /^[=+\-@\t\r]/.test(cell) ? `'${cell}` : cell;
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
