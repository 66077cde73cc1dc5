// The menu that saves a run's figures and dumps as files.

import type { Run } from "passlab/engine";
import { Menu, MenuItem } from "../controls/menu";
import { flatten, type TableData } from "../controls/table";
import { toChromeTrace } from "../export/chrome-trace";
import { toCsv, type Cell } from "../export/csv";
import { download } from "../export/download";
import type { Session } from "../session";
import { describeError } from "../text/format";

interface DownloadsProps {
  session: Session;
  run: Run;
  /** The table on screen. */
  table?: { name: string; data: TableData };
}

export function Downloads({ session, run, table }: DownloadsProps) {
  const saveDumps = async () => {
    try {
      const { toZip } = await import("../export/zip");
      download("dumps.zip", await toZip(await run.dumpTree(session.print.value)));
    } catch (error) {
      session.notice.value = { text: `The dumps could not be saved: ${describeError(error)}` };
    }
  };
  return (
    <Menu label="Download" icon="download">
      {table && (
        <MenuItem
          title="This table as CSV"
          hint="Times are in milliseconds"
          onClick={() => download(`${table.name.toLowerCase()}.csv`, toCsv(cellsOf(table.data)))}
        />
      )}
      <MenuItem
        title="The trace as JSON"
        hint="Steps, timing, statistics and analyses"
        onClick={() => download("trace.json", JSON.stringify(run.trace, null, 2))}
      />
      <MenuItem
        title="Chrome trace"
        hint="For Perfetto or chrome://tracing"
        onClick={() => download("chrome-trace.json", toChromeTrace(run.trace))}
      />
      <MenuItem title="IR dumps as a zip" hint="A file per pass and function" onClick={saveDumps} />
    </Menu>
  );
}

function cellsOf({ columns, rows }: TableData): Cell[][] {
  return [
    ["Depth", ...columns.map(({ title }) => title)],
    ...flatten(rows).map(({ row, depth }) => [depth, ...columns.map((_, index) => row.cells[index] ?? "")]),
  ];
}
