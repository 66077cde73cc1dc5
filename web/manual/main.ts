// What runs on a page of the manual: its embeds, in the theme that the reader chose in the playground.

import "../embed/embed";
import { restoreTheme } from "../page/theme";

restoreTheme();
for (const embed of document.querySelectorAll("passlab-playground")) {
  embed.setAttribute("theme", document.documentElement.dataset.theme ?? "");
}
