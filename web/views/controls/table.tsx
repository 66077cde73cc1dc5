// A sortable table whose rows may nest, with bars behind the figures.

import { useMemo, useState } from "preact/hooks";
import type { Cell } from "../export/csv";
import { formatCount } from "../text/format";
import { Icon } from "./icon";

export interface Column {
  title: string;
  /** Present on a column of numbers. */
  format?: (value: number) => string;
  /** The value that fills a bar. */
  barScale?: number;
}

export interface TableRow {
  /** An absent cell is shown empty. */
  cells: (Cell | undefined)[];
  children?: TableRow[];
}

export interface TableData {
  columns: Column[];
  rows: TableRow[];
}

interface Order {
  column: number;
  sign: 1 | -1;
}

const ROWS_PER_PAGE = 100;

/** The rows in preorder, with siblings sorted by `order`. */
export function flatten(rows: TableRow[], order?: Order, depth = 0): { row: TableRow; depth: number }[] {
  const sorted = order ? rows.toSorted((a, b) => order.sign * compare(a, b, order.column)) : rows;
  return sorted.flatMap((row) => [{ row, depth }, ...flatten(row.children ?? [], order, depth + 1)]);
}

function compare(a: TableRow, b: TableRow, column: number): number {
  const [left, right] = [a.cells[column] ?? 0, b.cells[column] ?? 0];
  return left < right ? -1 : Number(left > right);
}

export function Table({ label, data: { columns, rows } }: { label: string; data: TableData }) {
  const [order, setOrder] = useState<Order>();
  const [limit, setLimit] = useState(ROWS_PER_PAGE);
  const flat = useMemo(() => flatten(rows, order), [rows, order]);

  /** Clicks go from the telling order, to its reverse, and back to none. */
  const sortBy = (column: number) => {
    const first = columns[column]?.format ? -1 : 1;
    if (order?.column !== column) setOrder({ column, sign: first });
    else setOrder(order.sign === first ? { column, sign: first === 1 ? -1 : 1 } : undefined);
  };

  return (
    <div class="table" role="group" aria-label={label} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {columns.map(({ title, format }, column) => {
              const sign = order?.column === column ? order.sign : undefined;
              return (
                <th key={title} class={format && "number"} aria-sort={sign && (sign > 0 ? "ascending" : "descending")}>
                  <button onClick={() => sortBy(column)}>
                    {title}
                    {sign && <Icon name={sign > 0 ? "up" : "down"} />}
                  </button>
                </th>
              );
            })}
          </tr>
        </thead>
        <tbody>
          {flat.slice(0, limit).map(({ row, depth }) => (
            <tr class={row.cells.length === 1 ? "heading" : undefined}>
              {columns.map((column, index) => (
                <TableCell column={column} cell={row.cells[index]} depth={index === 0 ? depth : 0} />
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {flat.length > limit && (
        <button class="quiet" onClick={() => setLimit(limit + ROWS_PER_PAGE)}>
          Show more of {formatCount(flat.length)} rows
        </button>
      )}
    </div>
  );
}

function TableCell({ column, cell, depth }: { column: Column; cell: Cell | undefined; depth: number }) {
  if (typeof cell !== "number") return <td style={{ "--depth": depth }}>{cell}</td>;
  const share = column.barScale ? Math.min(1, cell / column.barScale) : undefined;
  return (
    <td class="number">
      {share !== undefined && <span class="bar" style={{ "--share": share }} />}
      <span class="figure">{(column.format ?? formatCount)(cell)}</span>
    </td>
  );
}
