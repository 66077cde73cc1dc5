// The commands that the pipeline can come from: the input's `RUN:` lines, and a command that was pasted.

import { computed, signal } from "@preact/signals";
import type { Command } from "passlab/engine";
import { DEFAULT_MARKER } from "../export/command";
import type { Workspace } from "../link";
import type { Session } from "../session";
import { isLog } from "../log/dumps";

/** The fields that take a pasted command. One that is pasted into the source goes to the pipeline. */
export type CommandField = "source" | "pipeline" | "rival";

export class Commands {
  /** Those that the input carries. */
  readonly offered = signal<Command[]>([]);
  /** The index of the one that the pipeline came from. It outlasts edits of the pipeline. */
  readonly picked = signal<number>();
  readonly pasted = { pipeline: signal<Command>(), rival: signal<Command>() };
  /** The command that the pipeline came from, if any. */
  readonly origin = computed(() => this.pasted.pipeline.value ?? this.offered.value[this.picked.value ?? -1]);

  constructor(private readonly session: Session) {}

  /** The command to start from: the first in `text` that has passes. If the engine fails, the next run says so. */
  async firstIn(text: string): Promise<Command | undefined> {
    if (isLog(text)) return undefined;
    const { script } = this.session.request();
    const reading = await this.session.engine.readSource({ source: text, script }).catch(() => undefined);
    return reading?.commands.find(({ hasPasses }) => hasPasses) ?? reading?.commands[0];
  }

  /** Takes note of what the input carries now. */
  update(commands: Command[], pipeline: string): void {
    const matches = (command?: Command) => command?.pipeline === pipeline;
    const picked = this.picked.value ?? -1;
    const match = matches(commands[picked]) ? picked : commands.findIndex(matches);
    this.offered.value = commands;
    this.picked.value = match >= 0 ? match : commands[picked] && picked;
    if (pipeline.trim() === "") this.pasted.pipeline.value = undefined;
  }

  forget(): void {
    this.offered.value = [];
    this.picked.value = this.pasted.pipeline.value = this.pasted.rival.value = undefined;
  }

  pick(index: number): void {
    const command = this.offered.value[index];
    if (!command) return;
    this.picked.value = index;
    this.pasted.pipeline.value = undefined;
    this.session.edit({ pipeline: command.pipeline, ...settingsOf(command) });
  }

  /** `text` has just gone into `field`. If it carries a command, that sets the pipeline, unless the user is quicker. */
  async takePasted(field: CommandField, text: string, before: Workspace): Promise<void> {
    const { session } = this;
    const target = field === "rival" ? field : "pipeline";
    const after = session.workspace.value;
    if (field !== "source" && after[field] === text) this.pasted[target].value = undefined;
    const command = await this.firstIn(text);
    const now = session.workspace.value;
    if (!command || now[target] !== after[target]) return;

    const isInSource = field === "source" && !command.isBare;
    const isMisplaced = field === "source" && command.isBare && now.source === after.source;
    // Only a `RUN:` line in the input can choose the marker.
    const unusedMarker =
      command.marker !== undefined && command.marker !== (session.chunks.marker.value ?? DEFAULT_MARKER);
    const leftOut = unusedMarker ? ["--split-input-file", ...command.leftOut] : command.leftOut;
    this.pasted[target].value = isInSource ? undefined : { ...command, leftOut };
    if (target === "pipeline") this.picked.value = undefined;
    session.edit({ [target]: command.pipeline, ...settingsOf(command), ...(isMisplaced && { source: before.source }) });
    session.notice.value = {
      text: "Took the pipeline from the pasted text.",
      undo: () => {
        this.pasted[target].value = undefined;
        if (target === "pipeline") this.picked.value = undefined;
        session.edit({ [target]: before[target] });
      },
    };
  }
}

/** Other projects' tools know their own dialects without the flag, so its absence forbids nothing. */
function settingsOf({ allowUnregisteredDialects }: Command): Partial<Workspace> {
  return allowUnregisteredDialects ? { allowUnregistered: true } : {};
}
