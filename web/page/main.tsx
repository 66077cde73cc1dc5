// Starts the playground.

import { Engine } from "passlab/engine";
import { render } from "preact";
import { Session } from "../views/session";
import { isolate } from "./isolation";
import { Keeper } from "./keeper";
import { Playground } from "./playground";
import { restoreTheme } from "./theme";

restoreTheme();
await isolate();
const session = new Session(new Engine());
const keeper = new Keeper(session);
void keeper.start();
render(<Playground session={session} keeper={keeper} />, document.body);
