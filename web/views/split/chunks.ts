// An input that markers cut into chunks: which one is on screen, and what the pipeline makes of each.

import { computed, signal } from "@preact/signals";
import type { Chunk, ChunkResult, Engine, RunRequest, SourceReading } from "passlab/engine";
import { changeBetween } from "../../lib/engine/text-change.js";

export class Chunks {
  /** None if the input is one piece. */
  readonly all = signal<Chunk[]>([]);
  readonly marker = signal<string>();
  readonly index = signal(0);
  readonly current = computed(() => this.all.value[this.index.value]);
  /** One for each chunk, once all have run. */
  readonly results = signal<ChunkResult[]>();

  /** The text that `all` was cut from. */
  private source: string | undefined;
  /** What `results` are of. */
  private surveyed: RunRequest | undefined;

  forget(): void {
    this.all.value = [];
    this.source = this.surveyed = this.marker.value = this.results.value = undefined;
  }

  /** Tells the chunk on screen from the others, and from those of another cut. */
  get place(): string {
    return `${this.index.peek()}/${this.all.peek().length}`;
  }

  areOf(source: string): boolean {
    return source === this.source;
  }

  /** An edit within one chunk brings that chunk on screen. Any other starts from the first that holds IR. */
  update(source: string, { marker, chunks }: SourceReading): void {
    const isSameCut = marker === this.marker.value && chunks.length === this.all.value.length;
    if (isSameCut && source === this.source) return;
    const edited = this.source === undefined ? -1 : editedChunk(this.source, source, chunks);
    this.index.value = Math.max(0, edited < 0 ? chunks.findIndex(({ isBlank }) => !isBlank) : edited);
    this.all.value = chunks;
    this.marker.value = marker;
    this.source = source;
    if (!isSameCut) this.surveyed = this.results.value = undefined;
  }

  /** Runs every chunk, unless that was just done. Without a request, nothing can run. */
  async survey(engine: Engine, request: RunRequest | undefined, signal: AbortSignal): Promise<void> {
    const inputs = ["source", "pipeline", "script", "allowUnregisteredDialects"] as const;
    if (request && inputs.every((input) => request[input] === this.surveyed?.[input])) return;
    this.surveyed = this.results.value = undefined;
    const ranges = this.all.value.map(({ range }) => range);
    if (!request || ranges.length === 0) return;
    const results = await engine.runChunks(request, ranges, { signal });
    signal.throwIfAborted();
    this.results.value = results;
    this.surveyed = request;
  }
}

/** The index of the one chunk of `after` that holds all that differs from `before`, or -1. */
function editedChunk(before: string, after: string, chunks: Chunk[]): number {
  if (chunks.length === 0 || before === after) return -1;
  const { from, insert } = changeBetween(before, after);
  return chunks.findIndex(({ range }) => range.from <= from && from + insert.length <= range.to);
}
