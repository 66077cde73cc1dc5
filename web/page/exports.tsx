// Taking work out of the page: a link, a command, a test, an embed.

import type { Run } from "passlab/engine";
import { Menu, MenuItem } from "../views/controls/menu";
import { toCommand } from "../views/export/command";
import { download } from "../views/export/download";
import { toFileCheckTest } from "../views/export/filecheck";
import { toSnippet } from "../views/export/snippet";
import { encodeLink, LONGEST_LINK } from "../views/link";
import type { Session } from "../views/session";
import { describeError } from "../views/text/format";
import { copyPromised } from "./exports-clipboard";

const SHARED_FILE = "shared.passlab";

class TooLongForALink extends Error {
  constructor(readonly link: string) {
    super("This text is too large for a link that every browser opens. Send it as a file, which Open reads.");
  }
}

/** Copies `text`, or saves it as `file` where the browser refuses the clipboard. */
async function handOver(
  session: Session,
  what: string,
  file: string,
  make: () => string | Promise<string>,
  caveat = "",
) {
  try {
    const making = Promise.resolve(make());
    const [isCopied, text] = await Promise.all([copyPromised(making), making]);
    if (!isCopied) download(file, text);
    session.notice.value = { text: (isCopied ? `Copied ${what}.` : `Saved ${what} as ${file}.`) + caveat };
  } catch (error) {
    session.notice.value =
      error instanceof TooLongForALink
        ? {
            text: error.message,
            offer: { label: "Save the file", accept: () => download(SHARED_FILE, error.link) },
            stays: true,
          }
        : { text: `Could not make ${what}: ${describeError(error)}.` };
  }
}

/** The run of the text as it is. It is the page's own, so Cancel and the next edit end it. */
async function currentRun(session: Session): Promise<Run> {
  const workspace = session.workspace.value;
  const isCurrent = () => session.activity.value === "idle" && session.ran.value === workspace;
  if (!isCurrent()) await session.runNow();
  if (session.activity.value === "cancelled") throw new Error("the run was cancelled");
  if (session.workspace.value !== workspace) throw new Error("the text changed while it ran");
  const run = session.run.value;
  if (!isCurrent() || !run?.trace.succeeded) throw new Error("the pipeline must succeed first");
  return run;
}

export function ShareButton({ session }: { session: Session }) {
  const link = async () => {
    const fragment = await encodeLink(session.workspace.value);
    const address = `${location.href.replace(/#.*/, "")}#${fragment}`;
    if (address.length > LONGEST_LINK) throw new TooLongForALink(address);
    return address;
  };
  return (
    <button
      class="primary"
      title="Copy a link that holds your text. Nothing is uploaded."
      onClick={() => handOver(session, "the link", "link.txt", link)}
    >
      Share
    </button>
  );
}

export function ExportMenu({ session }: { session: Session }) {
  const test = async () => {
    const { workspace } = session;
    const run = await currentRun(session);
    return toFileCheckTest(workspace.value, run.request.source, (await run.ir("output")).text);
  };
  const snippet = () => {
    const { source, pipeline } = session.workspace.value;
    return toSnippet(source, pipeline, new URL("embed.js", location.href));
  };
  const copy = (what: string, file: string, make: () => string | Promise<string>) =>
    handOver(session, what, file, make, session.request().script ? " Your JS passes are not part of it." : "");
  return (
    <Menu label="Export">
      <MenuItem
        title="Copy the mlir-opt command"
        hint="Runs this pipeline on input.mlir"
        onClick={() => copy("the command", "command.sh", () => toCommand(session.workspace.value))}
      />
      <MenuItem
        title="Copy a FileCheck test"
        hint="The input, with a RUN line and checks of the output"
        onClick={() => copy("the test", "test.mlir", test)}
      />
      <MenuItem
        title="Copy an embed snippet"
        hint="HTML that puts this run in your own page"
        onClick={() => copy("the snippet", "snippet.html", snippet)}
      />
      <MenuItem title="Save input.mlir" onClick={() => download("input.mlir", session.workspace.value.source)} />
    </Menu>
  );
}
