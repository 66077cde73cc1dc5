// The error of an engine that failed.

/** The engine itself failed, not the user's IR. Unless it was disposed, its next call gets a new worker. */
export class EngineError extends Error {
  override readonly name = "EngineError";

  constructor(
    readonly kind: "load" | "crash" | "timeout" | "disposed",
    message: string,
  ) {
    super(message);
  }

  /** @internal */
  static ofLoading(cause: unknown): EngineError {
    return new this("load", `The engine could not be loaded: ${cause instanceof Error ? cause.message : cause}`);
  }
}
