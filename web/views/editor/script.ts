// The editor of a script. What it completes is fetched when it is first asked for.

import type { Extension } from "@codemirror/state";
import type { Registry } from "passlab/engine";
import { scriptTokens } from "../text/tokens";
import { codeEditor } from "./code";
import { completing } from "./completing";

export function scriptEditor(registry: () => Registry): Extension {
  return [
    codeEditor(scriptTokens, "Register a pass or a dialect here, then use it."),
    completing(async ({ state, pos, explicit }) => {
      const { completeScript } = await import("./script-offers");
      return completeScript(state.sliceDoc(0, pos), registry(), explicit);
    }),
  ];
}
