// An alignment on screen. Rows are picked by click or by arrow key.

import type { OpId, OpWitness } from "passlab/engine";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { indexAfterKey, useRowWindow } from "../controls/window";
import { ABSENT, type Alignment, type Mark, type Row, type Side } from "../diff/alignment";
import { layOut, type DisplayRow, type Layout } from "../diff/layout";
import type { Payload } from "../session";
import { formatCount, plural } from "../text/format";
import type { Tokenizer } from "../text/tokens";
import { CodeLine, SHOWN_COLUMNS } from "./code-line";

const ROW_HEIGHT = 20;
const ROWS_ABOVE_CHANGE = 4;
/** More of a cut alignment is asked for while so many rows are still to come. */
const ROWS_AHEAD = 100;
const NO_FOLDS: ReadonlySet<number> = new Set();

/** How often each op of the later side ran. */
interface Counts {
  byOp: Map<OpId, number>;
  most: number;
}

interface ListingProps {
  label: string;
  alignment: Alignment;
  layout: Layout;
  /** Stays the same while a cut alignment grows, which then keeps its place on screen. */
  view?: object;
  /** Asks for more of a cut alignment, or for all. */
  onMore?: (all: boolean) => void;
  /** For a text that is not MLIR. */
  tokenizer?: Tokenizer;
  op?: OpId;
  witnesses?: OpWitness[];
  payload?: Payload;
  foldsScript?: boolean;
  counts?: Counts;
  /** The lines that have this text are lit. */
  sought?: string;
  onPick?: (op: OpId | undefined) => void;
}

export function Listing(props: ListingProps) {
  const { label, alignment, layout, tokenizer, op, witnesses, payload, foldsScript, counts, sought, onPick } = props;
  const { view = alignment, onMore } = props;
  const [opened, setOpened] = useState({ view, folds: NO_FOLDS });
  const folds = opened.view === view ? opened.folds : NO_FOLDS;
  const isLit = (row: Row) => isPayload(alignment, shownSide(row), row[shownSide(row)], payload);
  const rows = useMemo(
    () => layOut(alignment, layout, folds, { isLit, foldsScript }),
    [alignment, layout, folds, payload, foldsScript],
  );
  const { scroller, start, end, style, show } = useRowWindow(rows.length, ROW_HEIGHT);
  const [cursor, setCursor] = useState(ABSENT);
  const [shift, setShift] = useState(0);

  useLayoutEffect(() => {
    setCursor(ABSENT);
    const changes = rows.filter((row): row is Row => "mark" in row && row.mark !== "same");
    const isPicked = (row: Row) => op !== undefined && alignment.opAt?.(shownSide(row), row[shownSide(row)]) === op;
    const isSought = (row: Row) => !!sought && alignment[shownSide(row)].at(row[shownSide(row)]).includes(sought);
    const first = changes.find(isSought) ?? changes.find(isPicked) ?? (layout === "result" ? undefined : changes[0]);
    if (first) show(rows.indexOf(first), ROWS_ABOVE_CHANGE);
  }, [sought ? alignment : view, layout, sought]);

  const isNearCut = alignment.isCut && start > 0 && end + ROWS_AHEAD >= rows.length;
  useLayoutEffect(() => void (isNearCut && onMore?.(false)), [isNearCut, alignment]);

  useLayoutEffect(() => {
    const first = payload ? rows.findIndex((row) => "mark" in row && isLit(row)) : ABSENT;
    if (first !== ABSENT) show(first, ROWS_ABOVE_CHANGE);
  }, [payload?.name]);

  const pick = (index: number, side?: Side) => {
    const row = rows[index];
    setCursor(index);
    if (!row || !("mark" in row)) return;
    const shown = side && row[side] !== ABSENT ? side : shownSide(row);
    onPick?.(alignment.opAt?.(shown, row[shown]));
  };

  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key === "Escape") onPick?.(undefined);
    const next = onPick && indexAfterKey(event, cursor, rows.length, "y");
    if (next === undefined) return;
    show(next);
    pick(next);
  };

  const draw = (row: DisplayRow, index: number) =>
    "mark" in row ? (
      <div key={index} class="row">
        {(layout === "split" ? (["before", "after"] as const) : [shownSide(row)]).map((side) => (
          <Line
            {...{ alignment, row, side, tokenizer, op, witnesses, payload, counts, sought }}
            plain={layout === "result"}
            // A drag that selects text is not a click on an op.
            onClick={() => getSelection()?.isCollapsed !== false && pick(index, side)}
          />
        ))}
      </div>
    ) : (
      <button key={index} class="fold" onClick={() => setOpened({ view, folds: new Set([...folds, row.start]) })}>
        <span>
          Show {row.isScript ? `the script (${plural(row.hidden, "line")})` : plural(row.hidden, "unchanged line")}
        </span>
      </button>
    );

  const shown = rows.slice(start, end);
  const sizes = {
    "--row": `${ROW_HEIGHT}px`,
    "--digits": Math.max(2, String(Math.max(alignment.before.count, alignment.after.count)).length),
    "--columns": Math.max(0, ...shown.map((row) => widthOf(row, alignment))),
    "--shift": `${layout === "split" ? shift : 0}px`,
  };
  return (
    <div
      ref={scroller}
      class={`listing ${layout}${onPick ? " pickable" : ""}`}
      role="group"
      aria-label={label}
      tabIndex={0}
      onKeyDown={onKeyDown}
      onScroll={(event) => layout === "split" && setShift(event.currentTarget.scrollLeft)}
    >
      <div class="rows" style={{ ...style, ...sizes }}>
        {shown.map((row, offset) => draw(row, start + offset))}
      </div>
      {alignment.isCut && (
        <button class="fold" style={sizes} onClick={() => onMore?.(true)}>
          <span>Show the rest</span>
        </button>
      )}
    </div>
  );
}

const shownSide = (row: Row): Side => (row.after === ABSENT ? "before" : "after");

function isPayload({ opAt }: Alignment, side: Side, line: number, payload: Payload | undefined): boolean {
  return payload?.ops.has(opAt?.(side, line) ?? ABSENT) ?? false;
}

function widthOf(row: DisplayRow, { before, after }: Alignment): number {
  if (!("mark" in row)) return 0;
  const [old, now] = [
    row.before === ABSENT ? "" : before.at(row.before),
    row.after === ABSENT ? "" : after.at(row.after),
  ];
  return Math.min(SHOWN_COLUMNS, Math.max(old.length, now.length)) + 1;
}

interface LineProps {
  alignment: Alignment;
  row: Row;
  side: Side;
  plain: boolean;
  tokenizer: Tokenizer | undefined;
  op: OpId | undefined;
  witnesses: OpWitness[] | undefined;
  payload: Payload | undefined;
  counts: Counts | undefined;
  sought: string | undefined;
  onClick: () => void;
}

function Line({ alignment, row, side, plain, tokenizer, op, witnesses, payload, counts, sought, onClick }: LineProps) {
  const line = row[side];
  if (line === ABSENT) return <div class="line blank" />;
  const opposite = side === "before" ? "after" : "before";
  const mark: Mark = plain ? "same" : row.mark === "removed" && side === "after" ? "added" : row.mark;
  const other = mark === "changed" ? alignment[opposite].at(row.counterpart ?? row[opposite]) : undefined;
  const isPicked = op !== undefined && alignment.opAt?.(side, line) === op;
  const roles = witnesses?.filter((witness) => witness.op === alignment.opAt?.(side, line)).map(({ role }) => role);
  const role = roles?.join(", ") || (isPayload(alignment, side, line, payload) ? payload?.name : undefined);
  const isClosing = alignment[side].at(line).trimStart().startsWith("}");
  const count = side === "after" && !isClosing ? counts?.byOp.get(alignment.opAt?.(side, line) ?? ABSENT) : undefined;
  return (
    <div
      class={`line ${mark} ${side}${isPicked ? " picked" : ""}${count ? " counted" : ""}`}
      style={counts && count && counts.most > 1 ? { "--share": count / counts.most } : undefined}
      data-role={role}
      data-sought={(sought && alignment[side].at(line).includes(sought)) || undefined}
      onClick={onClick}
    >
      <span class="gutter" data-line={line + 1} title={mark === "same" ? undefined : mark} />
      <span class="text">
        <CodeLine text={alignment[side].at(line)} other={other} tokenizer={tokenizer} />
      </span>
      {count && <span class="count">{formatCount(count)}×</span>}
    </div>
  );
}

/** How many ops or lines got each mark. It is also the key to the colours. */
export function ChangeCounts({ counts }: Pick<Alignment, "counts">) {
  return (
    <span class="change-counts">
      {Object.entries(counts).map(
        ([mark, count]) => count > 0 && <span class={mark}>{plural(count, mark, mark)}</span>,
      )}
    </span>
  );
}
