// The manual as a list of sections with their plain text, which the search loads when it is first used.

import type { Entry } from "./ranking.js";

const HEADING = /<h[123] id="([^"]*)">(.*?)<\/h[123]>/s;
const ENTITIES: Record<string, string> = { lt: "<", gt: ">", amp: "&", quot: '"' };

export function sectionsOf(page: { file: string; title: string; html: string }): Entry[] {
  const [, ...parts] = page.html.split(HEADING);
  const entries: Entry[] = [];
  for (let at = 0; at < parts.length; at += 3) {
    const [id = "", title = "", body = ""] = parts.slice(at, at + 3);
    entries.push({ href: `${page.file}#${id}`, page: page.title, title: plain(title), text: plain(body) });
  }
  return entries;
}

function plain(html: string): string {
  return html
    .replace(/<\/?(?:a|code|span|em|strong)\b[^>]*>/g, "")
    .replace(/<[^>]*>/g, " ")
    .replace(/&(#?\w+);/g, (whole, name: string) =>
      name.startsWith("#") ? String.fromCodePoint(Number(`0${name.slice(1)}`)) : (ENTITIES[name] ?? whole),
    )
    .replace(/\s+/g, " ")
    .trim();
}
