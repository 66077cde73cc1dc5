// The menu that saves a run's figures and dumps as files.

import type { Run, Trace } from "passlab/engine";
import { Menu, MenuItem } from "../controls/menu";
import { flatten, type TableData } from "../controls/table";
import { toChromeTrace } from "../export/chrome-trace";
import { toCsv, type Cell } from "../export/csv";
import { download } from "../export/download";
import { writeTrace } from "../import/trace";
import type { Session } from "../session";
import { describeError } from "../text/format";

interface DownloadsProps {
  session: Session;
  trace: Trace;
  /** The table on screen. */
  table?: { name: string; data: TableData };
}

export function Downloads({ session, trace, table }: DownloadsProps) {
  const run = session.recording.value ? undefined : session.timeline.value?.run;
  const saveDumps = async (run: Run) => {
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
      {run && (
        <MenuItem
          title="The trace as JSON"
          hint="Your text, steps and figures; it opens here again"
          onClick={() => download("trace.json", writeTrace(trace, run.request))}
        />
      )}
      <MenuItem
        title="Chrome trace"
        hint="For Perfetto or chrome://tracing"
        onClick={() => download("chrome-trace.json", toChromeTrace(trace))}
      />
      {run && <MenuItem title="IR dumps as a zip" hint="A file per pass and function" onClick={() => saveDumps(run)} />}
    </Menu>
  );
}

function cellsOf({ columns, rows }: TableData): Cell[][] {
  return [
    ["Depth", ...columns.map(({ title }) => title)],
    ...flatten(rows).map(({ row, depth }) => [depth, ...columns.map((_, index) => row.cells[index] ?? "")]),
  ];
}
