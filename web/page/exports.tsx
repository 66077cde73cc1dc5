// Taking work out of the page: a link, a command, a test, an embed.

import { Menu, MenuItem } from "../views/controls/menu";
import { download } from "../views/export/download";
import { exportCommand, exportSnippet, exportTest, type Exported } from "../views/export/exported";
import { encodeLink, LONGEST_LINK } from "../views/link";
import type { Session } from "../views/session";
import { describeError } from "../views/text/format";
import { copyPromised } from "../views/controls/clipboard";

const SHARED_FILE = "shared.passlab";

class TooLongForALink extends Error {
  constructor(readonly link: string) {
    super("This text is too large for a link that every browser opens. Send it as a file, which Open reads.");
  }
}

/** Copies `text`, or saves it as `file` where the browser refuses the clipboard. */
async function handOver(session: Session, what: string, file: string, make: () => Exported | Promise<Exported>) {
  try {
    const making = Promise.resolve(make());
    const [isCopied, { text, caveats }] = await Promise.all([copyPromised(making.then(({ text }) => text)), making]);
    if (!isCopied) download(file, text);
    const done = isCopied ? `Copied ${what}.` : `Saved ${what} as ${file}.`;
    session.notice.value = { text: [done, ...caveats].join(" ") };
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

export function ShareButton({ session }: { session: Session }) {
  const link = async () => {
    const fragment = await encodeLink(session.workspace.value);
    const address = `${location.href.replace(/#.*/, "")}#${fragment}`;
    if (address.length > LONGEST_LINK) throw new TooLongForALink(address);
    return { text: address, caveats: [] };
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
  const copy = (what: string, file: string, make: (session: Session) => Exported | Promise<Exported>) =>
    handOver(session, what, file, () => make(session));
  const snippet = () => exportSnippet(session, new URL("embed.js", location.href));
  return (
    <Menu label="Export">
      <MenuItem
        title="Copy the mlir-opt command"
        hint="Runs this pipeline on input.mlir"
        onClick={() => copy("the command", "command.sh", exportCommand)}
      />
      <MenuItem
        title="Copy a FileCheck test"
        hint="The input, with a RUN line and checks of the output"
        onClick={() => copy("the test", "test.mlir", exportTest)}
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
