// What runs on a page of the manual: its menu, its search, and its embeds, in the theme that the reader chose in the playground.

import "../embed/embed";
import { restoreTheme } from "../page/theme";
import { startSearch } from "./search";

restoreTheme();
for (const embed of document.querySelectorAll("passlab-playground")) {
  embed.setAttribute("theme", document.documentElement.dataset.theme ?? "");
}

document.querySelectorAll<HTMLElement>("header [role=search]").forEach(startSearch);

// A link to a section loads no page, so the menu of a phone would stay open over it.
const menu = document.querySelector("nav");
menu?.addEventListener("click", ({ target }) => target instanceof HTMLAnchorElement && menu.togglePopover(false));
