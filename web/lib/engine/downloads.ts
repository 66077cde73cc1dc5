// An engine's modules: each is fetched once, when a call first needs it, and outlives the workers.

import { compile } from "../compile.js";
import { files } from "../wasm/manifest.js";
import type { ModuleName } from "./choice.js";
import { EngineError } from "./engine-error.js";

/** A module on its way. The bytes are those of the file, whatever compression it travels in. */
export interface Download {
  module: "core" | "full";
  loaded: number;
  total: number;
}

/** Gets undefined when nothing is on its way. */
export type DownloadListener = (download: Download | undefined) => void;

export class Downloads {
  readonly #modules = new Map<ModuleName, Promise<WebAssembly.Module>>();
  readonly #underWay = new Map<ModuleName, Download>();
  readonly #listeners = new Set<DownloadListener>();

  /** Aborting `signal` ends all transfers. */
  constructor(private readonly signal: AbortSignal) {}

  /** @internal After a failure, the next call tries again. */
  get(name: ModuleName): Promise<WebAssembly.Module> {
    const module = this.#modules.get(name) ?? this.#fetch(name);
    this.#modules.set(name, module);
    return module;
  }

  watch(listener: DownloadListener): () => void {
    this.#listeners.add(listener);
    listener(this.#current);
    return () => void this.#listeners.delete(listener);
  }

  get #current(): Download | undefined {
    return this.#underWay.get("full") ?? this.#underWay.get("core");
  }

  async #fetch(name: ModuleName): Promise<WebAssembly.Module> {
    const { url, bytes: total } = files[name] ?? files.full;
    const report = (loaded: number) => {
      this.#underWay.set(name, { module: name, loaded: Math.min(loaded, total), total });
      this.#tell();
    };
    report(0);
    try {
      return await compile(url, this.signal, (loaded) => this.#underWay.has(name) && report(loaded));
    } catch (error) {
      this.#modules.delete(name);
      throw EngineError.ofLoading(error);
    } finally {
      this.#underWay.delete(name);
      this.#tell();
    }
  }

  /** What a listener throws is its own affair, and must not fail the download. */
  #tell(): void {
    for (const listener of this.#listeners) {
      try {
        listener(this.#current);
      } catch (error) {
        reportError(error);
      }
    }
  }
}
