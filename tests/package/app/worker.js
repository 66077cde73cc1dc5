import { optimize } from "./optimize.js";

postMessage(await optimize());
