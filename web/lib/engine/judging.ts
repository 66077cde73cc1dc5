// What comes of running a lit test.

export type { CheckMark, CheckStatus, Judgement } from "../wasm/types.js";
