// Which sections of the manual a query finds, and in what order.

export interface Entry {
  href: string;
  /** The title of its page. */
  page: string;
  title: string;
  text: string;
}

export interface Hit extends Entry {
  /** The text around the first word that was found in it. */
  excerpt: string;
}

const BEFORE = 30;
const EXCERPT = 130;

/** The sections that have every word. A word counts most as a title, and then as a whole word of one. */
export function find(entries: Entry[], query: string, most: number): Hit[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) return [];
  return entries
    .map((entry) => ({ entry, scores: words.map((word) => score(entry, word)) }))
    .filter(({ scores }) => !scores.includes(0))
    .map(({ entry, scores }) => ({ entry, total: scores.reduce((sum, one) => sum + one) }))
    .sort((a, b) => b.total - a.total || a.entry.title.length - b.entry.title.length)
    .slice(0, most)
    .map(({ entry }) => ({ ...entry, excerpt: excerptOf(entry, words) }));
}

function score(entry: Entry, word: string): number {
  const title = entry.title.toLowerCase();
  if (title === word) return 100;
  if (title.split(/[\s.-]/).includes(word)) return 40;
  if (title.includes(word)) return 20;
  const mentions = entry.text.toLowerCase().split(word).length - 1;
  return Math.min(mentions, 5) + Number(entry.page.toLowerCase().includes(word));
}

function excerptOf({ title, text }: Entry, words: string[]): string {
  const word = words.find((word) => !title.toLowerCase().includes(word));
  const found = word ? text.toLowerCase().indexOf(word) : 0;
  const from = found > BEFORE ? text.lastIndexOf(" ", found - BEFORE) + 1 : 0;
  return `${from > 0 ? "…" : ""}${text.slice(from, from + EXCERPT)}${from + EXCERPT < text.length ? "…" : ""}`;
}
