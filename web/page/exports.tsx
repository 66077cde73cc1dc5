// Taking work out of the page: a link, a command, a test, an embed.

import { copyText } from "../views/controls/buttons";
import { Menu, MenuItem } from "../views/controls/menu";
import { toCommand } from "../views/export/command";
import { download } from "../views/export/download";
import { toFileCheckTest } from "../views/export/filecheck";
import { toSnippet } from "../views/export/snippet";
import { encodeLink } from "../views/link";
import type { Session } from "../views/session";
import { describeError } from "../views/text/format";

/** Chrome opens no address longer than 2 MB. */
const LONGEST_LINK = 2_000_000;

/** Copies `text`, or saves it as `file` where the browser refuses the clipboard. */
async function handOver(
  session: Session,
  what: string,
  file: string,
  make: () => string | Promise<string>,
  caveat = "",
) {
  try {
    const text = await make();
    const isCopied = await copyText(text);
    if (!isCopied) download(file, text);
    session.notice.value = { text: (isCopied ? `Copied ${what}.` : `Saved ${what} as ${file}.`) + caveat };
  } catch (error) {
    session.notice.value = { text: `Could not make ${what}: ${describeError(error)}.` };
  }
}

export function ShareButton({ session }: { session: Session }) {
  const link = async () => {
    const fragment = await encodeLink(session.workspace.value);
    if (fragment.length > LONGEST_LINK) throw new Error("the input is too large for one; send it as a file");
    return new URL(`#${fragment}`, location.href).href;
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
    const run = await session.engine.run(session.request());
    if (!run.trace.succeeded) throw new Error("the pipeline must succeed first");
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
