// Below the pipeline: the input's `RUN:` lines to choose from, and what was left out of the command in use.

import type { Signal } from "@preact/signals";
import type { Command } from "passlab/engine";
import { IconButton } from "../controls/buttons";
import type { Session } from "../session";

const LONGEST_LABEL = 110;

export function CommandBar({ session, readOnly }: { session: Session; readOnly?: boolean }) {
  const { commands } = session;
  const offered = commands.offered.value;
  const picked = commands.picked.value ?? -1;
  const { pipeline } = session.workspace.value;
  const inUse = offered[picked]?.pipeline === pipeline ? picked : offered.findIndex((it) => it.pipeline === pipeline);
  const hasChoice = offered.length > 1 || (offered[0]?.hasPasses && inUse < 0);
  return (
    <>
      {hasChoice && !readOnly && (
        <label class="command-note">
          RUN line
          <select value={inUse} onChange={(event) => commands.pick(Number(event.currentTarget.value))}>
            {inUse < 0 && <option value={-1}>None: the pipeline above differs</option>}
            {offered.map((command, index) => (
              <option value={index}>{labelOf(command)}</option>
            ))}
          </select>
        </label>
      )}
      <LeftOut command={commands.origin.value} pasted={commands.pasted.pipeline} />
    </>
  );
}

function labelOf({ line, pipeline, hasPasses, leftOut }: Command): string {
  const label = [line ? `Line ${line}:` : "Recorded:", hasPasses ? pipeline : "no passes", ...leftOut].join(" ");
  return label.length > LONGEST_LABEL ? `${label.slice(0, LONGEST_LABEL)}…` : label;
}

/** It stays for as long as the pipeline is that command's. Only a pasted one, which is nowhere else, can be dismissed. */
export function LeftOut({ command, pasted }: { command?: Command; pasted: Signal<Command | undefined> }) {
  if (!command?.leftOut.length) return null;
  return (
    <p class="command-note left-out">
      <span>
        Left out of the {command.line ? "RUN line" : "command"}: <code>{command.leftOut.join(" ")}</code>
      </span>
      {command === pasted.value && (
        <IconButton icon="close" label="Forget the pasted command" onClick={() => (pasted.value = undefined)} />
      )}
    </p>
  );
}
